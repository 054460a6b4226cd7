package limits

import "time"

// What a session says of itself.
const (
	// AutoTitle is the length of a title that the user did not give.
	AutoTitle = 120
	// Needs is how many of the sessions that need the user a tab is told of.
	Needs = 99
)

// Search.
const (
	SearchHits = 50
	// SearchBytes is how much text is kept in memory, and SearchIdle for how long
	// after the last search.
	SearchBytes = 512 << 20
	SearchIdle  = 10 * time.Minute
)
