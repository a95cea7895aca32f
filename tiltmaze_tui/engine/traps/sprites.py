"""How each trap looks in the drawn style."""

from ..world.things import PixelArt

SPIKES = PixelArt(
    """
    ........  ......  ....
    ........  ......  ....
    ........  ......  l.l.
    ........  .l..l.  bbbb
    .l..l..l  bb.bb.
    bb.bb.bb  dddddd
    bdbbdbbd
    dddddddd
    """,
)
RAISED_SPIKES = PixelArt(
    """
    .b..b..b  .b..b.  b.b.
    .b..b..b  .b..b.  b.b.
    .b..b..b  .b..b.  b.b.
    .b..b..b  bb.bb.  bbbb
    bb.bb.bb  bb.bb.
    bb.bb.bb  bbbbbb
    bb.bb.bb
    bbbbbbbb
    """,
)
CRUMBLE = PixelArt(
    """
    dddd.ddd  ddd.dd  dd.d
    ddd.dddd  dd.ddd  d.dd
    dd.ddd..  d.dd..  dd..
    ..d.d.dd  ..d.dd  .ddd
    ddd..ddd  dd.ddd
    dddd.ddd  ddd.dd
    d...d.dd
    .dddd.dd
    """,
    "stone",
)
TRAPDOOR = PixelArt(
    """
    ddd.ddd.  dddddd  ddd.
    dbb.bbd.  dbbbbd  dld.
    dbb.bbd.  dbllbd  ddd.
    dbl.lbd.  dbbbbd  ....
    dbb.bbd.  dddddd
    dbb.bbd.  ......
    ddd.ddd.
    ........
    """,
    "timber",
)
ROCKFALL = PixelArt(
    """
    ..llbb..  .llbb.  .lb.
    .lbbbbd.  .bbbd.  bbbd
    .bbbbdd.  ..bd..  .bd.
    ..bbdd..  ......  kkkk
    ........  ..kk..
    ........  .kkkk.
    ..kkkk..
    .kkkkkk.
    """,
    "slate",
)
DART = PixelArt(
    """
    bb......  bb....  bb..
    dbbb....  dbbb..  dbbl
    .dbbbb..  .bbbbl  dbbl
    .bbbbbll  .bbbbl  bb..
    .bbbbbll  dbbb..
    .dbbbb..  bb....
    dbbb....
    bb......
    """,
    "brass",
    turns=True,
)
SHOT = PixelArt(
    """
    ........  ......  ....
    ....w...  ...w..  wwww
    w....w..  wwwwww  wwww
    wwwwwwww  wwwwww  ....
    wwwwwwww  ...w..
    w....w..  ......
    ....w...
    ........
    """,
    turns=True,
)
SENTRY = PixelArt(
    """
    dddddddd  dddddd  dddd
    ddwwwwdd  dwwwwd  wrrw
    dwwrrwwd  wwrrww  wkkw
    wwrkkrww  wwkkww  .dd.
    wwrkkrww  .wwww.
    .wwrrww.  ..dd..
    ..wwww..
    ...dd...
    """,
)
MINE = PixelArt(
    """
    b..bb..b  b....b  b..b
    .bddddb.  .bddb.  .rr.
    .ddrrdd.  .drrd.  .rr.
    bdrwrrdb  .drrd.  b..b
    bdrrrrdb  .bddb.
    .ddrrdd.  b....b
    .bddddb.
    b..bb..b
    """,
)
BOULDER = PixelArt(
    """
    ..llbb..  .llbb.  .llb
    .llbbbbb  llbbbb  lbbb
    llbbbdbb  lbbbbd  bbbd
    lbbbbbbd  bbbbbd  bdd.
    bbbbbbbd  bbbddd
    bdbbbbdd  .ddd..
    bbbbddd.
    .bddd...
    """,
    "stone",
    takes_link_hue=False,
)
SAW = PixelArt(
    """
    .l..l...  .l.l..  .l..
    .lllll.l  .lllll  .lll
    .llllll.  lllll.  lll.
    lllllll.  .lllll  ..l.
    .lllllll  lllll.
    .llllll.  ..l.l.
    l.lllll.
    ...l..l.
    """,
    takes_link_hue=False,
)
SPRING = PixelArt(
    """
    ...l....  ..l...  .l..
    ...lb...  ..lb..  .bb.
    ..lbbb..  .lbbb.  bbbd
    .lbbbbb.  lbbbbd  .bd.
    lbbbbbbd  bbbbdd
    bbbbbbdd  .bddd.
    .bbbbdd.
    ..dddd..
    """,
    "water",
    takes_link_hue=False,
)
WATER = PixelArt(
    """
    .ll.....  .ll...  ll..
    l..l....  l..l..  ....
    ........  ......  ..ll
    ........  ...ll.  ....
    .....ll.  ..l..l
    ....l..l  ......
    ........
    ........
    """,
    "water",
    takes_link_hue=False,
)
ECHO = PixelArt(
    """
    ..llll..  .llll.  .ll.
    .llllll.  lkllkl  klkl
    llkllkll  llllll  llll
    llkllkll  llllll  l.l.
    llllllll  llllll
    llllllll  l.ll.l
    llllllll
    l.l..l.l
    """,
    takes_link_hue=False,
)
