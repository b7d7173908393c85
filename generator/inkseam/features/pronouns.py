"""Personal and possessive pronouns, which follow the narrator more than the author. Model-written."""

from inkseam.errors import InkseamError

_PRONOUNS = {
    "de": """ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch mein meine meinem meinen
        meiner meines dein deine deinem deinen deiner deines sein seine seinem seinen seiner seines ihre
        ihrem ihren ihrer ihres unser unsere unserem unseren unserer unseres euer eure eurem euren eurer
        eures""",
    "en": """i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
        himself she her hers herself it its itself they them their theirs themselves thou thee thy thine
        thyself ye i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's
        she'd she'll it's they're they've they'd they'll""",
    "es": """yo me mí conmigo tú te ti contigo él ella ello le les nosotros nosotras nos vosotros vosotras
        os ellos ellas usted ustedes mi mis tu tus su sus mío mía míos mías tuyo tuya suyo suya nuestro
        nuestra nuestros nuestras vuestro vuestra vuestros vuestras""",
    "fr": """je j'ai me m'a moi tu te t'a toi il elle lui nous vous ils elles eux leur leurs mon ma mes ton
        ta tes son sa ses notre nos votre vos mien mienne tien tienne sien sienne""",
    "hu": """én te ő mi ti ők engem téged őt minket bennünket titeket benneteket őket nekem neked neki
        nekünk nektek nekik velem veled vele velünk veletek velük magam magad maga magunk magatok maguk
        enyém tied övé ön önök""",
    "it": """io me mi tu te ti egli ella lui lei esso essa essi esse noi ci voi vi loro mio mia miei mie tuo
        tua tuoi tue suo sua suoi sue nostro nostra nostri nostre vostro vostra vostri vostre""",
    "nl": "ik mij me mijn jij je jou jouw u uw hij hem zijn zij ze haar wij we ons onze jullie hen hun",
    "pl": """ja mnie mi mną ty ciebie cię tobie ci tobą on ona ono jego go jemu mu niego nim jej ją niej nią
        my nas nam nami wy was wam wami oni one ich im nich nimi mój moja moje twój twoja twoje nasz nasza
        nasze wasz wasza wasze""",
}


def pronouns(language: str) -> tuple[str, ...]:
    if language not in _PRONOUNS:
        raise InkseamError(
            f"drop_pronouns has lists for {', '.join(_PRONOUNS)}, and none for '{language}': "
            "list the pronouns under drop_words instead"
        )
    return tuple(_PRONOUNS[language].split())
