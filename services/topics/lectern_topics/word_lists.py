"""Words of the classroom and of speech itself, which are frequent in every course and belong to none.

They are lemmas, without case or accents. Other languages rely on frequencies alone.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEVER_IN_A_TERM = {
    "en": _words("""
        thing stuff guy folk kind sort lot bunch couple way something anything everything nothing someone somebody
        anybody anyone everybody everyone example lecture slide today tomorrow yesterday week semester homework
        pset quiz exam midterm recitation office syllabus textbook tutorial audience professor
        other another same different similar next last previous following first second third little more less most
        many much few several various certain particular whole entire own such able sure good bad nice cool great
        fine best better interesting important easy easier hard harder possible actual original usual only very
        corresponding given obvious tricky funny weird crazy little tiny huge bigger smaller larger
        okay ok yes no oh hey hi hello thanks thank sorry please welcome bye gonna wanna gotta gotcha blah etc cetera
        new old single overall specific simplest quick arbitrary
        monday tuesday wednesday thursday friday saturday sunday piazza breakout
        alright basically actually maybe i you we it he she they the this that these those here there what
        equal squared sub unquote todo"""),
    "it": _words("""
        cosa roba tipo attimo attimino po poco esempio lezione slide oggi domani ieri settimana esame appello
        ragazzo ragazza signore signora professore professoressa prof qualcosa qualcuno niente nulla volta modo maniera
        altro stesso diverso simile prossimo scorso ultimo seguente precedente secondo terzo certo vario tale tanto
        molto tutto qualche solo proprio nostro vostro loro mio suo tuo bello buono bravo importante interessante
        facile difficile possibile chiaro ovvio giusto preciso particolare determinato cosiddetto piccolo
        lunedi martedi mercoledi giovedi venerdi
        okay si no grazie scusa scusate buongiorno buonasera prego eccetera insomma appunto ecco allora quindi
        praticamente diciamo magari vista sorta specie questo quello qua qui uguale"""),
}

NOT_A_TERM_ALONE = {
    "en": _words("""
        question answer idea case part fact reason problem result issue detail topic course paper video picture board
        blackboard hand side left right top bottom middle end beginning start rest step place piece sense minute hour
        day year people person student one two three zero half purpose situation scenario approach goal plan trick
        difference version look use need mean means box arrow exercise discussion chat mistake intuition story screen
        section chapter guess try check change millisecond microsecond nanosecond percent shorthand"""),
    "it": _words("""
        domanda risposta idea caso punto parte fatto motivo ragione problema risultato questione dettaglio argomento
        corso libro lavagna lato destra sinistra fine inizio resto passo passaggio posto pezzo senso minuto ora giorno
        anno persona gente studente discorso situazione realta aspetto livello serie differenza esercizio mano
        materiale didattico ricevimento"""),
}

SELDOM_A_TERM = {
    "en": _words("""
        point class note page bit time moment name word number value type form work order term line comment link
        equation formula element expression statement computation calculation input output solution definition
        notation code square root sine cosine numerator denominator parenthesis parentheses bracket curly brace"""),
    "it": _words("""
        classe pagina tempo momento nome numero effetto elemento termine grado base formula parola parentesi radice"""),
}
"""The subject of some courses, but in most only how work is talked through or notation is read aloud."""

QUANTITIES = {
    "en": _words("""
        number set list piece line pair sequence series collection amount part copy version type kind notion idea
        concept end beginning rest side top value case use form group chunk unit result definition name"""),
    "it": _words("numero insieme pezzo serie parte concetto idea nozione fine inizio caso uso anno"),
}
"""What "a piece of code" begins with."""

HOUSEKEEPING = {
    "en": _words("""
        hello hi bye goodbye welcome thanks thank afternoon morning weekend monday tuesday wednesday thursday friday
        exam quiz microquiz midterm homework pset deadline due grading recitation office breakout piazza semester
        microphone mic mute unmute zoom subscribe sponsor patreon donation announcement"""),
    "it": _words("""
        buongiorno buonasera arrivederci ciao grazie benvenuto lunedi martedi mercoledi giovedi venerdi esame appello
        ricevimento iscrizione iscrivere aula orario pausa microfono avviso mail scadenza semestre"""),
}

SYMBOLS = _words("""
    alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega
    alfa fi ics ipsilon prime bar hat dot dagger star tilde perp naught nought hbar underscore comma colon paren
    plus minus times uguale acca cappa effe elle emme enne erre""")
"""How formulas and code are read aloud. They may lead a term ("delta function") but are not one."""

CHANGES_OF_SUBJECT = {
    "en": r"\b(?:let'?s|let me|let us|want to|wanna|like to|going to|gonna|'ll|will|time to) (?:[\w']+,? ){0,4}?"
    r"(?:talk|move|turn (?:back )?to|switch|discuss|start|begin|introduce|dive|go on|wrap|say (?:a|some))|"
    r"\b(?:let'?s|let me|let us) (?:\w+ ){0,3}?(?:look at|consider|get (?:back|into|to)|go (?:over|through|back))|"
    r"mov(?:e|ing) on\b|(?:brings|leads) (?:us|me) (?:in)?to|on the (?:topic|subject) of|"
    r"(?:next|last|final|first|second|third|another|new) (?:topic|subject|part|section)|"
    r"summar(?:y|i[sz]e)|sum (?:it |things )?up\b|recap\b|step(?:ping)? back|in conclusion",
    "it": r"passiamo|parliamo (?:ora|adesso|d)|(?:ora|adesso) (?:\w+ )?(?:vediamo|parliamo|andiamo|consideriamo)|"
    r"veniamo a|andiamo avanti|andiamo a vedere|cominciamo|iniziamo|introduciamo|riassum\w+o|ricapitol\w+o|"
    r"(?:prossimo|nuovo|altro|ultimo|secondo|terzo) (?:argomento|punto|tema|aspetto)",
}
OPENINGS = {
    "en": r"(?:(?:ok(?:ay)?|all right|alright|good|well)\W+(?:so|now|let)|(?:so |and |but )?now\b|next\b|finally\b)",
    "it": r"(?:(?:okay|bene|va bene)\W+(?:allora|quindi|adesso|ora)|allora\b|dunque\b|adesso\b|ora\b|infine\b)",
}
CLOSINGS = {
    "en": r"\bany (?:\w+ ){0,2}questions|questions (?:about|on|so far)|"
    r"(?:all|it) (?:that )?(?:i |we )?(?:want\w* to say |wanna say )(?:for|about)|that's (?:all|it) for|so much for",
    "it": r"(?:ci sono|avete|altre) domande|tutto chiaro|(?:è|e') tutto",
}
AND = {"en": "and", "it": "e", "de": "und", "fr": "et", "es": "y", "pt": "e"}
