"""What a search says that it could not see to the end of."""

NO_TAKINGS = "taking or throwing items: these two could end up holding too many things"
NOT_SETTLED = "some lines of play: the search had not settled, and more effort may move the figure"
