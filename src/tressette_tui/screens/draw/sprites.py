"""The drawings that the cards are made of, a letter to a pixel. `art` says which ink each is.

Drawings stand side by side: suits as denari, coppe, spade, bastoni, and figures as fante,
cavallo, re. A column of dashes pads a drawing that is shorter than its neighbours. In a figure,
`c` is the suit's own cloth and `a` a second colour that goes with it.
"""

LARGE_ACES = """
    .....g.g..... ......r...... ......s...... .......www...
    .....ggg..... .....ggg..... .....ssb..... ......wwwww..
    ..ww.....ww.. ....vvyvv.... .....ssb..... ......whwwww.
    .gwww...wwwg. ...vvvyvvv... .....ssb..... ......whwwww.
    ...ww...ww... ..vvvvyvvvv.. .....ssb..l.. .....wwhwwww.
    ....ww.ww.... .ggggggggggg. .....ssbrr.l. .ll..whwwww..
    v....www....v ..rrrrrrrrr.. .....ssb..r.. .lll.whwwww..
    vv..wwwww..vv vvryryryryrvv .....ssb..r.. ..lllwwwwwww.
    vvv.ooooo.vvv v.rrrrrrrrr.v .....ssbrr... ....vwwwkw...
    vvvoyyyyyovvv v.rrrrrrrrr.v .....rrr..... .....wwwww.ll
    vvoyryryryovv .vygygygygyv. ...rrssb..... ....wwwww.lll
    vvoyyrrryyovv ..ygygygygy.. ..r..ssb..... ...wwwwwwvll.
    rvoyrryrryovr ...gygygyg... ..r..ssb..... ....wwww.....
    r.oyyrrryyo.r ....gygyg.... l..rrssb..... ....wkww.....
    r.oyryryryo.r .....ggg..... .l...ssb..... ll..www......
    ...oyyyyyo... ......g...... .g...ssb...g. lllvwww......
    ....ooooo.... .....rrr..... .ggggggggggg. .l.wwwww.....
    ...w.www.w... .....rrr..... ....ggggg.... ...www.......
    ..gg.vvv.gg.. ......g...... ......r...... ...ww........
    ....vvvvv.... .....ggg..... ......r...... ..www........
    ...rr.r.rr... ...ggggggg... .....ggg..... ..gg.........
    ------------- ..vvvvvvvvv.. .....ggg..... ..gg.........
"""
LARGE_FIGURES = """
    ..........rr... ..........rr... .......g.g.g...
    ........aar.... ........aar.... .......ggggg...
    .......aaaaa... .......aaaaa... .......grgrg...
    .......aaaaaa.. ........ffw.... .......efffe...
    .......wfffw... ........kfw.... .......fkfkf...
    .......fkfkf... ........ffw.... .......efffe...
    .......wfffw... ........ccca... .......eeeee...
    .......w.f.w... ......acccca... ......aaeeeaa..
    ........ccc.... ...faaa.cccaa.. ......aaceccaa.
    ......aacycaa.. ........cccaa.. .....aacccccaa.
    ...f.aaacccaaa. ...h.k..yyyaaa. ...faaaccyccaa.
    ...aaa.ccycc.a. ..hhhkk.ccc.aa. ....aaaccyccaa.
    .......ccccc.a. .hhkhhkcccc.... ......ayyryyfa.
    .......wwywwf.. .hhhhhhaarrhh.. ......accyccaa.
    .......ccccc... .hh.hhhaarrhhk. .....aaccyccaa.
    ......ccccccc.. ....hhhaarrhhk. .....aaccyccaa.
    ......ggggggg.. ....hhhwwyyhhk. .....acccyccca.
    .......aa.aa... ..hhhhwwwhhhhk. ....aacccyccca.
    .......aa.aa... ..h.hhh...hhh.. ....aacccyccca.
    .......aa.aa... ..h..h....h.h.. ....aacccyccca.
    .......aa.aa... ..k..h....h.h.. ...aaacccyccca.
    .......ww.ww... .....h....h.h.. ...aaaggggggga.
    ......www.www.. ....kk...kk.k.. ......www.www..
"""
LARGE_HELD = """
    ..... ..... ..s.. .iwi.
    ..... ..... ..s.. .www.
    ..... ggggg ..s.. .hwh.
    .ooo. rrrrr ..s.. .hwhl
    oyyyo rrrrr ..s.. liwi.
    oyryo .rrr. ..s.. .iwi.
    oyyyo ..g.. .bbb. ..w..
    .ooo. .ggg. ..g.. ..w..
"""
# Pips come in three grades: the fewer there are on a card, the bigger they can be.
LARGE_PIPS = (
    """
    ..ooooo.. ggggggggg .s. iwi
    .oyyyyyo. .rrrrrrr. .s. www
    oyryryryo .ryryryr. .s. whw
    oyyrrryyo .rrrrrrr. .s. whw
    oyrryrryo ..ygygy.. .s. www
    oyyrrryyo ...ggg... .s. www
    oyryryryo ....r.... .s. www
    .oyyyyyo. ...ggg... .s. hwh
    ..ooooo.. ..vvvvv.. .s. hwh
    --------- --------- .s. lwh
    --------- --------- .s. lwi
    --------- --------- .s. iwi
    --------- --------- .s. iwl
    --------- --------- bbb iwl
    --------- --------- .r. .w.
    --------- --------- .r. .w.
    --------- --------- .g. .g.
    """,
    """
    .ooo. ggggg .s. iwi
    oyyyo rrrrr .s. www
    oyryo rrrrr .s. www
    oyyyo .rrr. .s. hwh
    .ooo. ..g.. .s. hwh
    ----- .ggg. .s. lwi
    ----- ----- bbb iwl
    ----- ----- .r. .w.
    ----- ----- .g. .w.
    """,
    """
    .ooo. ggggg .s. iwi
    oyyyo rrrrr .s. hwh
    oyryo .rrr. .s. hwh
    oyyyo ..g.. .s. iwl
    .ooo. .ggg. bbb lw.
    ----- ----- .g. .w.
    """,
)

MEDIUM_ACES = """
    ......... ....r.... ....s.... .....www.
    ......... ...vvv... ...ssb... ....wwwww
    ..ooooo.. ..vvvvv.. ...ssb... ....whwww
    .oyyyyyo. ggggggggg ...ssb... ll..whwww
    oyryryryo .rrrrrrr. ...ssb... lll.wwww.
    oyyrrryyo .ryryryr. ...ssb... .llwwwww.
    oyrryrryo .rrrrrrr. ...ssb... ...wwww..
    oyyrrryyo ..ygygy.. ...ssb... ...www.ll
    oyryryryo ...ggg... ...ssb... ..wwwwlll
    .oyyyyyo. ....g.... g..ssb..g ..www.ll.
    ..ooooo.. ...rrr... ggggggggg ..ww.....
    ......... ....g.... ....r.... .www.....
    ......... ...ggg... ....r.... .ww......
    ......... ..vvvvv.. ...ggg... .gg......
"""
MEDIUM_FIGURES = """
    .....aar... ......ar... ....g.g.g..
    .....aaaa.. .....aaa... ....ggggg..
    .....ffw... ......ff... .....fff...
    .....ffw... ......ff... .....fff...
    ......c.... .....cccc.. .....eee...
    .....ccca.. ...faacca.. ....aaeaa..
    ..faacccaa. ......cca.. ..faacccaa.
    .....ccc.a. ...hk.yy... ....acycaa.
    .....wywf.. ..hhhkcc... ....ayryaa.
    ....ccccc.. .hhhhhaahh. ....acycaa.
    ....ggggg.. .h.hhhaahk. ...aacycca.
    .....a.a... ...hhhwwhk. ...accycca.
    .....a.a... ...hh...h.. ..aaccycca.
    .....a.a... ..h.h..h.h. ..aaggggga.
    ....ww.ww.. ....k..k.k. ....ww.ww..
"""
MEDIUM_HELD = """
    ... ... .s. iwi
    ... rrr .s. hwh
    ooo rrr .s. iwl
    oyo .g. bbb .w.
    ooo ggg .g. .w.
"""
MEDIUM_PIPS = (
    """
    .ooo. ggggg .s. iwi
    oyyyo rrrrr .s. www
    oyryo rrrrr .s. www
    oyyyo .rrr. .s. www
    .ooo. ..g.. .s. hwh
    ----- .ggg. .s. hwh
    ----- ----- .s. lwi
    ----- ----- .s. iwl
    ----- ----- bbb .w.
    ----- ----- .r. .w.
    ----- ----- .g. .g.
    """,
    """
    .oo. rrr .s. iwi
    oyyo rrr .s. hwh
    oyyo .g. .s. iwi
    .oo. ggg .s. .w.
    ---- --- bbb .wl
    ---- --- .g. .w.
    """,
    """
    .o. rrr .s. .w.
    oyo .r. .s. .w.
    .o. ggg bbb .wl
    --- --- .g. .w.
    """,
)

SMALL_SUITS = """
    ..... ggggg ..s.. ...ww
    .ooo. rrrrr ..s.. ..www
    oyyyo rrrrr ..s.. l.www
    oyryo rrrrr ..s.. llww.
    oyyyo .rrr. ..s.. .www.
    .ooo. ..g.. bbbbb .ww.l
    ..... ..g.. ..r.. .wwl.
    ----- .ggg. ..g.. ww...
"""
SMALL_ACES = """
    ..ooo.. ..vvv.. ...s... ...www.
    .oyyyo. ggggggg ..ssb.. ...wwww
    oyyryyo .rrrrr. ..ssb.. ll.wwww
    oyrrryo .rrrrr. ..ssb.. .lwwww.
    oyyryyo .rrrrr. ..ssb.. ..www.l
    .oyyyo. ..ggg.. .ggggg. ..wwlll
    ..ooo.. ...r... ...r... .ww....
    ....... ..ggg.. ...g... .ww....
"""
SMALL_FIGURES = """
    ..cr. ..c.. g.g.g
    .ccc. .cccw ggggg
    ccccc .c.cw .fff.
    .fff. ccccw .fff.
    .ccc. c.ccw .eee.
    ccccc ..ccw ccecc
    .c.c. .cccc ccccc
    .w.w. ccccc ccycc
"""
TINY_SUITS = """
    .ooo. ggggg ..s.. ..www
    oyyyo rrrrr ..s.. l.www
    oyryo .rrr. ..s.. .lww.
    oyyyo ..g.. ..s.. .ww.l
    .ooo. ..g.. bbbbb .wwl.
    ..... .ggg. ..r.. ww...
"""
TINY_FIGURES = """
    .ccr. ..c.. g.g.g
    ccccc .cccw ggggg
    .fff. cckcw .fff.
    .ccc. c.ccw .eee.
    .ccc. ..ccw ccecc
    .w.w. .cccc ccccc
"""
SIGNS = """
    .o. rrr .s. l.w
    oyo .r. .s. .ww
    .o. ggg bbb ww.
"""
