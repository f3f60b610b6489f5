class Searcher:
    def __init__(s,*a): pass
