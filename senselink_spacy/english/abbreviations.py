"""English abbreviations, in lower case and without their dots."""

# Something always follows these, so their dot ends no sentence.
LEADING = frozenset(
    """
    adm approx attn capt cf col dr eg esp gen gov hon ie lt messrs mr mrs ms mt prof rep reps rev
    sen sgt viz vs
    """.split()
)

# These often stand before a name, but may also close a sentence.
AMBIGUOUS = frozenset(
    """
    al apr assn aug ave blvd bros co corp dec dept esq ext feb ft inc jan jr jul jun lb lbs ltd nov
    oct oz ph pp rd sep sept sr st tel thur thurs tues univ vol yrs
    """.split()
)

# These are abbreviations before a number (No. 5), and ordinary words elsewhere.
BEFORE_NUMBER = frozenset(
    """
    art ch fig mar no nos p para sec
    """.split()
)
