"""Words that show whether a spoken sentence stands on its own. They are without case or accents.

Other languages are judged by their parts of speech alone.
"""

from dataclasses import dataclass
from typing import NamedTuple

Words = frozenset[str]
NOUNS, VERBS = ("NOUN", "PROPN"), ("VERB", "AUX")


class Token(NamedTuple):
    text: str
    """With the space after it."""
    word: str
    tag: str
    sentence: int


@dataclass(frozen=True)
class Wording:
    fillers: str = "(?!)"
    """Taken out wherever they are."""
    turns: Words = frozenset()
    """With which a speaker moves on. A statement may start after one, or end before it."""
    lead_ins: Words = frozenset()
    """Taken off the start, with the turns."""
    asserts: str = "(?!)"
    """Vouches for the clause after it, which may then stand alone. "Suppose that" does not."""
    supposes: Words = frozenset()
    """A clause that is said under one of these is not true without it."""
    points_back: Words = frozenset()
    """A statement that starts with one leans on the sentence before."""
    points: Words = frozenset()
    """At something on the board, or said before."""
    demonstratives: Words = frozenset()
    """Words for the room, the day or the speaker, which seldom have their meaning within the sentence."""
    personal: str = "(?!)"
    vague: Words = frozenset()
    """Hedges, and talk of the class itself."""
    subordinating: Words = frozenset()
    negation: Words = frozenset()
    joining: Words = frozenset()
    """With the subordinating words, those that let a sentence have another verb."""
    algebra: Words = frozenset()
    """A formula that is read aloud means little without the board."""
    telling: str = "(?!)"
    """Forms of verbs that tell of one case, and not of what is always so."""
    not_finite: str = "(?!)"
    needs_a_subject: bool = False
    needs_an_article: bool = False
    """A clause that opens with a bare noun has lost its start."""
    disagrees: str = "(?!)"
    """A subject of one number and, after a bar, a verb of the other."""
    left_open: str = "(?!)"
    """The first half of a pair, such as "not only", without the second."""
    explains: str = "(?!)"
    defines: str = "(?!)"
    """A general subject, its kind, and what sets it apart within that kind."""
    is_a: str = "(?!)"
    """What follows a term that is being defined."""
    is_called: str = "(?!)"
    """What comes before one."""

    def leads_in(self, token: Token) -> bool:
        return token.tag in ("PUNCT", "INTJ") or token.word in self.turns or token.word in self.lead_ins


def _words(text: str) -> Words:
    return frozenset(text.split())


WORDINGS = {
    "en": Wording(
        fillers=r"u+[hm]+|erm|hm+|ah|oh|basically|actually|essentially|really|literally|obviously|"
        r"(?<!do )(?<!if )you know(?! (?:that|what|how|where|which|whether)\b)|i mean|"
        r"(?<!\ba )(?<!the )(?<!his )(?<!hat )(?<!any )(?<!ome )(?<!ame )(?<!ent )(?<!one )(?<!her )(?<!ery )"
        r"(?:sort|kind) of|(?<=, )(?:like|right|well|correct|ok|okay)(?=,)|all right|"
        r"(?:^|(?<=, )|(?<=so )|(?<=and )|(?<=but ))(?:in fact|of course|in other words|at the end of the day|"
        r"by the way|as a reminder|if you (?:wish|will)|"
        r"as (?:i|we|you)(?:'ve| have)? (?:said|seen|saw|mentioned|discussed)(?: before| earlier)?)(?=[,.])|"
        r"^(?:so,? |and )?for (?:example|instance)(?=,)",
        asserts=r"\b(?:because|(?:turns out|(?:this|that|which) (?:means|implies)|remember|recall|note|notice|"
        r"tells (?:us|you)|we (?:say|said)|(?:we|you)(?: 've| have| 'll| will| can| just| also| already)* "
        r"(?:know|see|saw|seen|showed|shown|proved|learned|found)|(?:idea|point|thing|reason|claim|answer|problem|"
        r"result|rule|lesson|conclusion|property|difference|advantage|downside) (?:here )?is(?: ,)?) that)$",
        supposes=_words("""if when whenever unless suppose assume assuming imagine say case until once except only long
            provided given would might maybe think"""),
        turns=_words("so but and okay ok now"),
        lead_ins=_words(
            "well yeah yes right alright again also then anyway indeed remember like therefore notice however correct"
        ),
        points_back=_words("""this that these those it they he she its their his her which there here because or then
            same such both either other another otherwise whereas instead one what how why where when who"""),
        points=_words("""this these those here it they them he she him its their other above below latter same
            again then now another such both
            too also first second third next last"""),
        demonstratives=_words("this these those here today i my"),
        personal=r"i|me|my|you|your|we|us|our|let",
        vague=_words("""maybe probably guess think thing things stuff guy guys something whatever bit gonna
            today yesterday lecture lectures slide slides class exam quiz homework lab question questions answer
            example say said saw talk talked show look see seen okay ok right yeah sorry blah pretty like just want
            inaudible paper figure video board blackboard
            awesome cool nice great interesting complicated tricky funny"""),
        subordinating=_words("if when because which whether while although unless whenever since where who once"),
        negation=_words("not n't no never without cannot none nothing neither"),
        joining=_words("and or but so that as than what how why until before after"),
        algebra=_words("""equal equals minus plus squared times divided sub dot star bar prime dagger hat zero psi
            phi theta
            lambda alpha beta gamma delta omega sigma rho mu pi sine cosine"""),
        telling=r"was|were|had|did|would|'d|'ll|going|might|could",
        not_finite=r"\w+ing|be|been",
        needs_a_subject=True,
        disagrees=r"(?!\w+ing ).*[^siuc]s\|(?!means)(?:is|was|\w+[^s]s)|"
        r"(?!.*(?:people|data|ices|lot|number|bunch|some|many)\|).*[^s]\|(?:are|were|(?!may|will)\w\w+[^\Wsdtn])",
        left_open=r"\bnot only\b(?!.*\b(?:but|also)\b)|\beither\b(?!.*\bor\b)|"
        r"^(?:if|when) (?!.*(?:,|\bthen\b))|\bthat,? (?:as|if|when|once) (?!.*(?:,|\bthen\b))",
        explains=r"\b(?:is|are) (?:an?|called|known as|defined|used|the)\b|\b(?:means|because|allows?|in order to|"
        r"so that|"
        r"consists?|guarantees?|ensures?|always|every|must|the (?:idea|goal|point|reason|purpose) (?:of|behind))\b",
        defines=r"(?:an? |the (?=\S+ (?:\S+ )?of an? ))?(?!(?:the|this|that|these|it|one|my|our|your) )"
        r"(?:[\w-]+ ){1,6}?(?:is|are) (?:just |simply )?(?:an? |the (?=idea|task|process|set)|(?=(?:\S+ ){0,3}\w+s ))"
        r"(?:[\w-]+ ){1,4}?(?:that|which|whose|where|of|to|for) ",
        is_a=r"s? (?:of (?:an? (?:\w+ ){1,2}|\w )|\w )?"
        r"(?:(?:is|are) (?:just |simply )?(?:an?|the|defined|when|what|used|one)\b|means\b|"
        r"refers to|stands for|consists of|are (?:just |simply )?(?:\S+ ){0,3}\w+s (?:of|that|which|where)\b)",
        is_called=r"\b(?:called|known as|call (?:it|this|that|them))(?: an?| the)? ",
    ),
    "it": Wording(
        fillers=r"e+h+m*|m+h+m*|ah|beh|mah|diciamo(?: cosi| così)?(?! che)|appunto|praticamente|insomma|"
        r"fondamentalmente|"
        r"sostanzialmente|essenzialmente|ovviamente|chiaramente|vabb?[eè]|in qualche modo|voi sapete|come dire|"
        r"effettivamente|indubbiamente|"
        r"a(?= (?:eh |mh )?(?:ad|ai|al|agli|all[oae']?)\b)|"
        r"(?:il|lo|la|i|le|una?)(?= (?:il|lo|la|i|gli|le|l|un[oa]?)\b)|"
        r"\w*~\w*",
        turns=_words("quindi allora pero ma okay ecco cioe ora dunque infatti mentre invece perche"),
        asserts=r"\b(?:(?:questo|cio) (?:vuol dire|significa)|sappiamo|sapete|ricordate|ricordiamo|notate|"
        r"vediamo|vedete|abbiamo (?:visto|detto)|è (?:chiaro|evidente|noto)|(?:punto|problema|idea|differenza) è) che$",
        supposes=_words("se quando qualora supponiamo immaginate immaginiamo caso magari forse secondo"),
        lead_ins=_words("e ed poi comunque inoltre si no bene anche"),
        points_back=_words("""questo questa questi queste quello quella quelli quelle cio lui lei loro esso essa
            che cui o
            oppure qui qua li come cosa quale qual dove chi altro altra stesso stessa di del della dei delle a al
            alla con da su"""),
        points=_words("""questo questa questi queste quest' quel quella quelli qui qua li lui lei loro suo sua
            suoi sue altro
            altra altri altre poi prima adesso"""),
        demonstratives=_words("questo questa questi queste quest' qui qua"),
        personal=r"io|noi|voi|tu|mi|ti|vi|me|ho|hai|so|mio|mia|vostr[oaie]|nostr[oaie]|\w{2,}(?:iamo|avamo|remo|"
        r"rete)|(?:av|sap|ved|pot|dov|vol|si)ete"
        r"|devi|puoi|vedi|fai|faccio|dico|metto",
        vague=_words("""cosa cose roba tipo magari forse credo esame lezione slide oggi ieri domanda esempio okay no
            eccetera giusto scusate scusatemi attenzione anzi oppure cioe quindi allora pero po' xxx detto visto
            cosi proprio boh"""),
        subordinating=_words("che se quando perche cui dove mentre siccome quale quali poiche"),
        negation=_words("non no mai senza nessun nessuno niente nulla ne"),
        joining=_words("e ed o ma come"),
        algebra=_words("uguale ics ipsilon zeta alfa beta gamma"),
        telling=r"\w+(?:ebbe|ebbero|asse|arono|irono)|sia|siano|dice|dicono|disse",
        not_finite=r"aver|esser|\w+(?:[aeir]re|[aei]r(?:l[oaie]|si|ne|ci)|ndo|[aiu]t[oaie]|tt[oi]|ss[oi])",
        needs_an_article=True,
        disagrees=r"(?:i|gli|le|tutt[ie]) .*\|(?:è|puo|\w+[ae])|"
        r"(?:il|lo|la|l'|un[oa']?|ogni) (?!maggior).*\|\w+(?:[ao]|an)no",
        left_open=r"\bnon (?:solo|tanto)\b(?!.*\bma\b)|\b[tf]ra \w+\W*$",
        explains=r"\b(?:e|sono) (?:un[oa']?|il|la|dei|degli|delle)\b|\b(?:significa|si chiama|vuol dire|consiste|"
        r"permette|serve|si definisce)",
        defines=r"(?:(?:il|lo|la|i|gli|le|un[oa]?) |l'|un')(?:\S+ ){1,4}(?:e|sono) (?:un[oa]? |un'|dei |degli |delle )"
        r"(?:\S+ ){1,3}?(?:che|di|del\w*|in cui|per|tra)\b",
        is_a=r"\w? (?:\w+ )?(?:(?:e|sono) (?:un[oa']?|il|la|l'|dei|degli|delle|quell[oaie])\b|significa|vuol dire|"
        r"consiste)",
        is_called=r"\b(?:si chiama(?:no)?|chiamat[oaie]|dett[oaie]) (?:il |la |l')?",
    ),
}
