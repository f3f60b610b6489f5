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
        alright basically actually maybe i you we it he she they the this that these those here there what
        plus minus times equal squared sub"""),
    "it": _words("""
        cosa roba tipo attimo attimino po poco esempio lezione slide oggi domani ieri settimana esame appello
        ragazzo ragazza signore signora professore professoressa prof qualcosa qualcuno niente nulla volta modo maniera
        altro stesso diverso simile prossimo scorso ultimo seguente precedente secondo terzo certo vario tale tanto
        molto tutto qualche solo proprio nostro vostro loro mio suo tuo bello buono bravo importante interessante
        facile difficile possibile chiaro ovvio giusto preciso particolare determinato cosiddetto piccolo
        okay si no grazie scusa scusate buongiorno buonasera prego eccetera insomma appunto ecco allora quindi
        praticamente diciamo magari vista sorta specie questo quello qua qui"""),
}

NOT_A_TERM_ALONE = {
    "en": _words("""
        question answer idea case point part fact reason problem result issue detail topic course class paper video
        note picture page board blackboard hand side left right top bottom middle end beginning start rest step
        place piece bit sense time moment minute hour day year people person student name word number value
        one two three zero half purpose situation scenario approach goal plan trick difference version type form
        look work use need mean means order term line box arrow yep exercise discussion comment chat
        mistake intuition answer story stuff screen link section chapter guess try check change"""),
    "it": _words("""
        domanda risposta idea caso punto parte fatto motivo ragione problema risultato questione dettaglio argomento
        corso classe libro pagina lavagna lato destra sinistra fine inizio resto passo passaggio posto pezzo senso
        tempo momento minuto ora giorno anno persona gente studente nome numero discorso situazione realta effetto
        aspetto elemento livello termine grado base serie differenza esercizio mano"""),
}

SYMBOLS = _words("""
    alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega
    alfa fi prime bar hat dot dagger star tilde naught nought hbar underscore comma colon paren""")
"""How formulas and code are read aloud. They may lead a term ("delta function") but are not one."""

CHANGES_OF_SUBJECT = {
    "en": r"(?:let'?s|let me|let us|i want to|i wanna|i'd like to|i would like to|we're going to|i'm going to|we'll|"
    r"we will|i'm gonna|we're gonna|time to) (?:\w+ ){0,3}?(?:talk|move on|turn to|switch|discuss|look at|start|begin|"
    r"introduce|dive|go on|summarize|wrap up|consider)|mov(?:e|ing) on\b|brings (?:us|me) to|"
    r"(?:next|last|final|second|third|another|new) (?:topic|subject|thing|part|section|question|step|example|point)|"
    r"in summary|to summarize|to sum up|to recap",
    "it": r"passiamo|parliamo (?:ora|adesso|d)|(?:ora|adesso) (?:\w+ )?(?:vediamo|parliamo|andiamo|consideriamo)|veniamo a|"
    r"andiamo avanti|andiamo a vedere|(?:in)?cominciamo|iniziamo|introduciamo|riassumendo|ricapitolando|"
    r"(?:prossimo|nuovo|altro|ultimo|secondo|terzo) (?:argomento|punto|tema|aspetto)",
}
OPENINGS = {
    "en": r"(?:(?:ok(?:ay)?|all right|alright|good|well)\W+(?:so|now|let)|(?:so |and |but )?now\b|next\b|finally\b)",
    "it": r"(?:(?:okay|bene|va bene)\W+(?:allora|quindi|adesso|ora)|allora\b|dunque\b|adesso\b|ora\b|infine\b)",
}
CLOSINGS = {
    "en": r"\bany (?:\w+ ){0,2}questions|questions (?:about|on|so far)|that's (?:all|it) (?:for|about)|so much for",
    "it": r"(?:ci sono|avete|altre) domande|tutto chiaro|(?:è|e') tutto",
}
AND = {"en": "and", "it": "e", "de": "und", "fr": "et", "es": "y", "pt": "e"}
