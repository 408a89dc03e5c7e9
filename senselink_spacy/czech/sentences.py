"""What a dot means in Czech: abbreviations, ordinals, dates and initials."""

import re
import unicodedata
from collections.abc import Iterator

from senselink_spacy.czech.tokens import TOKENS
from senselink_spacy.segmentation.sentence_rules import SentenceRules
from senselink_spacy.segmentation.sentences import split_text

_TITLES = """
    akad arch bc bca brig doc dr gen genmjr genpor ing judr kpt mddr mga mgr mjr mr mrs ms mudr mvdr
    npor nprap nstržm paeddr ph pharmdr phdr phmr plk pplk ppor pprap prap prof rndr rsdr rtm rtn sl
    stržm sv thdr thlic thmgr
"""
_LEADING = """
    býv cca čj čl čp čs čsl ev event kupř mj nar např odst okr písm popř pozn příp př resp roz srov
    tj tzn tzv vč viz vs zejm zvl
"""
_AMBIGUOUS = """
    abs adm al amer angl arab austr belg biol bl bří čes čís corp csc dán dis dl drsc ekon el fak
    fin fr franc hebr hist hl chem inc it ital jap jr kap kat kateg kr kř lat ltd maď mat max mil ml
    mld nábř nakl něm obr odd org orig pí pl pol poř prům red reg rep rus řec řed sev sg soc sp spol
    st str stř šp špan švéd tab tech tel tis tl tř uh ul úř vl vol vyd vých zák zal záp zast zkr zn
"""
_TRAILING = """
    ad aj apod atd atp etc hod kol min slov zem násl nám odb pod roč sb sek stol
"""
_OPENERS = """
    a aby abych abychom ačkoli ačkoliv ale ani aniž ano asi aspoň ať avšak až během bez bohužel bude
    budeme budou budu byl byla byli bylo byly celá celé celkem celý cílem co což čím dál dále další
    dalším díky dle dnes do dobře dodnes dokonce dokud dosud dnešní dříve dva dvě hlavně hned chce
    chci chtěl i jak jaká jaké jakmile jako jaký já jde je jeden jedna jedná jedním jednou jeho její
    jejich jejím jelikož jen jenom jenže jestli jestliže ještě jinak již jsem jsi jsme jsou jste k
    kam každá každý kde kdo kdy kdyby když ke kolem kolik koncem konečně kromě která které který
    kvůli letos leží lidé loni lze má mají mám máme máte měl měla měli mezi mezitím mimo místo mnoho
    mnozí mohl mohou moje možná musí můj může můžete my na nad nachází nakonec naopak například
    narodil narodila následně náš naše navíc navzdory ne nebo nebyl nebyla nebylo nejde nejdříve
    nejen nejprve nejsou nelze nemá není než něco někdo někdy několik některé někteří nic nicméně
    nikdo nikdy no nyní o oba obě od odtud on ona oni ono opět oproti ostatně ostatní ovšem pak
    patří po pod podle podobně pokud poprvé postupně poté potom pouze později právě pro proč prosím
    prostě proti proto protože před především přes přesto přestože při přitom původně rovněž roku s
    sám samozřejmě se sice snad současně spolu stačí stal stále stejně svou své svůj ta tady tak
    také takový takto takže tam tato teď tedy tehdy téměř ten tento tentokrát teprve též ti tím
    tímto to tohle toho tomu toto třeba tu tuto ty tyto u určitě už v vám vaše včera ve vedle velmi
    většina více vlastně vloni však vše všechno všechny všichni vy vzhledem vždy vždyť z za začal
    zároveň zatím zatímco zda zde ze zejména zemřel znovu že žádný
"""
_BEFORE_ORDINAL = """
    a až během do i jako jeho její k ke konci koncem mezi na nebo o od po počátku pod pro proti před
    při s se u v ve z za začátku ze
"""
_BEFORE_LABEL = """
    ° bod bodě bodu hepatitida hepatitidy kategorie plán sérii série skupina skupině skupiny třída
    třídy typ typu varianta vitamin vitaminem vitaminu vitamín vitamínem vitamínu
"""
# Without their diacritics, these abbreviations are common words or names.
_KEEP_DIACRITICS = {"čes", "dán", "kř", "pí", "př", "švéd", "záp"}


def _words(*lists: str) -> frozenset[str]:
    """Read word lists, and add each word as it is typed without diacritics."""
    words = set(" ".join(lists).split())
    bare = (unicodedata.normalize("NFD", word) for word in words - _KEEP_DIACRITICS)
    return frozenset(words.union(word.encode("ascii", "ignore").decode() for word in bare) - {""})


SENTENCES = SentenceRules(
    leading=_words(_TITLES, _LEADING) | {"na nám", ", nám"},
    ambiguous=_words(_AMBIGUOUS),
    trailing=_words(_TRAILING),
    openers=_words(_OPENERS),
    before_ordinal=_words(_BEFORE_ORDINAL),
    before_label=_words(_BEFORE_LABEL),
    # A Czech abbreviation is cut after a consonant.
    whole_word=re.compile(r"[^\W\d]{3,}[aeiouyáéěíůý]"),
    clause_marks_end=True,
)


def split_sentences(text: str) -> Iterator[list[str]]:
    """Yield the words of each sentence of a Czech text, as the pipeline would cut them."""
    return split_text(text, TOKENS, SENTENCES)
