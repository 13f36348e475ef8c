//! What the common objects are called.

/// By their codes. Those on squares are the usual names; those on triangles are the library's.
const NAMES: &str = "\
xs4_33 block
xs4_252 tub
xs5_253 boat
xs6_696 beehive
xs6_356 ship
xs6_25a4 barge
xs6_39c aircraft carrier
xs6_bd snake
xs7_2596 loaf
xs7_25ac long boat
xs7_178c eater 1
xs7_3lo long snake
xs8_6996 pond
xs8_69ic mango
xs8_25ak8 long barge
xs8_35ac long ship
xs8_3pm shillelagh
xs8_178k8 tub with tail
xs8_312ko canoe
xs8_32qk hook with tail
xs9_31ego integral sign
xs9_4aar hat
xs9_25ako very long boat
xs9_178ko trans-boat with tail
xs9_178kc cis-boat with tail
xs10_g8o652z01 boat-tie
xs10_35ako very long ship
xs10_32qr block on table
xs10_69ar loop
xs10_178kk8 beehive with tail
xs11_g8o652z11 boat tie ship
xs11_g0s453z11 elevener
xs12_g8o653z11 ship-tie
xs12_raar mirrored table
xs14_g88m952z121 half-bakery
xs14_69bqic paperclip
xs14_g88b96z123 big S
xs15_354cgc453 moose antlers
xs16_g88m996z1221 bi-pond
xs16_69egmiczx1 scorpion
xs17_2ege1ege2 twin hat
xs18_rhe0ehr dead spark coil
xp2_7 blinker
xp2_7e toad
xp2_318c beacon
xp2_2a54 clock
xp2_rhewehr spark coil
xp2_31ago bipole
xp2_0g0k053z32 quadpole
xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 pulsar
xp4_37bkic mold
xp5_idiidiz01w1 octagon 2
xp6_ccb7w66z066 unix
xp8_gk2gb3z11 figure eight
xp14_j9d0d9j tumbler
xp15_4r4z4r4 pentadecathlon
xp30_w33z8kqrqk8zzzx33 queen bee shuttle
xp30_w33z8kqrqk8zzzw33 queen bee shuttle
xq4_153 glider
xq4_6frc lightweight spaceship
xq4_27dee6 middleweight spaceship
xq4_27deee6 heavyweight spaceship
xq7_3nw17862z6952 loafer
xq10_o5995ozes88sezw33 copperhead
xp8_63/B3/S23L Flicker 8
xp10_ptp404ptp/B3/S23L Gate 10
xp12_9tp4z8sfjz222/B3/S23L Comb 12
xp14_iiiy031w46zy120cy7c0gzyao8xgy0iiizye11/B3/S23L Twins 14
xp24_w231zy1211y12cy3cozggggw1101/B3/S23L Triskelion 24
xp4_699/B3/S23L Arch 4
xp7_o3o3/B3/S23L Tower 7
xp18_23z26/B3/S23L Lantern 18
xp24_2443c5/B3/S23L Spinner 24
xp2_iiij1wcuzx11/B3/S23L Trefoil 2
xp36_23y444oz26y411/B3/S23L Crown 36
xp4_2202aka48443zy1122/B3/S23L Propeller 4
xs24_0o0q41s14q0ozx2141412/B3/S23L Jewel
xs27_4a1cji0ijc1a4zx1202021/B3/S23L Rosette
xp2_wg80aa38861816883aa08gz66g9960906990996090699g66zx1055c116818611c5501/B3/S23L Mandala 2
xp4_xco04km09ba8ab90mk40ocz1dd10uj1y71ju01dd1z111d609bq04kk4kk40qb906d111zy611x11/B3/S23L Sunflower 4
xs126_wggw4km0888b0b8880mk4wggzop10s611460o45154o064116s01poz04c8134c93gghl4lhgg39c4318c4zy2113y0606y0311/B3/S23L Rose window
xp14_yaggyc64w13y331w46zy632x1yzy3ggzy1999yzyb1x23zyzyr999z888z222yzyj888zy131w46yzyb222zyiggybggyc64w13zyi1x23y332x1/B3/S23L Whirl 14
xp14_yc88888x631y0gocybcogy0136x88888zyc88888yzw88888zz0ogy126cyzyic62y1goz0gp9yzyw9pgz01y2463yzyi364y21zzyc11111y6ggydggy611111zyc11111x6c8y113yb31y18c6x11111/B3/S23L Ring 14
";

/// The usual name of the object that has this code, if it is a common one.
pub fn name(code: &str) -> Option<&'static str> {
    (NAMES.lines()).find_map(|line| line.strip_prefix(code)?.strip_prefix(' '))
}
