"""English slurs and obscene words, which a ladder accepts but never offers. Model-labelled.

Words that also have an innocent sense are here if the other one is likely to be taken.
"""

_STEMS = """
    abbo abeed abid abo anal anus arse arsed arsey ass asshole bastard bimbo bint bitch bitchy
    blowjob boche bollock bollox boner boob booby boong bufty bugger bulldyke caca cack chink chinky
    cholo clit cock coolie cooly coon coony cooze crap crappy crip cum cummy cunny cunt cunty dago
    darkey darkie darky dick dicky dikey dildo dong dyke dykey fag faggot faggy fagot fanny fart
    fecal feck felch fuck fucker fugly gimp gimpy gippo gippy gism golliwog gollywog gook gooky
    goori goory goy goyim gringo gyp gyped gypo gyppo gyppy gypsy haole hebe homo honkey honkie
    honky hooker hoor hore horny hussy hymie incel injun jap jew jewed jewie jism jizz kaffir kafir
    kanaka kike kraut kyke lesbo lez lezza lezzy limey lubra lynch mammy mick micky milf minge
    moffie mong mongo moron mulatto munt muntu nance nancy nards nazi negro nig nigga nigger nonce
    nookie nooky nork ofay orgy paedo paki pedo penis perv perve pervo pervy pikey pimp pinko piss
    pissy pocho polack ponce poncy poof poofy poon poove poovy porn porno porny prick pube pubic
    pubis pussy puta queer quim rape raped raper rapist redskin retard sambo schlong semen shag shat
    shit shite shitty sissy skank slag slave slut slutty smut sodom spaz spazz sperm spic spick spik
    spunk squaw tard tit titty tranny turd twat twink vulva wank wanker wanky welsh wench wetback
    whore willy wog wop yid zambo
"""

OFFENSIVE = frozenset(
    word
    for stem in _STEMS.split()
    for word in (stem, f"{stem}es" if stem.endswith(("s", "o", "z", "ch")) else stem, f"{stem}s")
)
