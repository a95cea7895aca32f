"""What a host does to its guests from the command line."""

from collections.abc import Iterator

from .host_folder import HostFolder, fingerprint


def manage(
    host_folder: HostFolder, guests: bool, remove_name: str | None, bar: str | None, remove: str | None
) -> Iterator[str]:
    """Gives a line for each thing as it is done."""
    if bar:
        yield f"Barred {host_folder.bar(bar)}. To undo that, delete its line in {host_folder.barred}."
    if remove_name:
        host_folder.remove_name(remove_name)
        yield "The name is removed, and cannot be taken again."
    if remove:
        yield f"Removed {host_folder.remove_guest(remove)}, with its name and its runs."
    for profile in host_folder.every_profile() if guests else ():
        barred = " (barred)" if host_folder.is_barred(profile) else ""
        yield f"{fingerprint(profile)} {host_folder.name_of(profile)}{barred}"
