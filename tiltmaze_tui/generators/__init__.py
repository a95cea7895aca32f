"""Making levels: the generator, share codes and the editor's edits."""
