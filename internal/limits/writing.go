package limits

import "time"

// Writing a message. Package transcript has the bounds on images.
const (
	// IndexedFiles is how many of a project's files and folders can be completed, and
	// IndexDepth how many folders down.
	IndexedFiles = 500_000
	IndexDepth   = 64
	// IndexIdle is how long that list stays in memory after a search.
	IndexIdle = 30 * time.Minute
	// FoundFiles is how many one search gives.
	FoundFiles = 50
	// Mentions is how many of a prompt's are looked up.
	Mentions = 200
	// HistoryPrompts and HistoryBytes bound the messages that can be recalled.
	HistoryPrompts = 200
	HistoryBytes   = 1 << 20
)
