package limits

// Checkpoints.
const (
	// CheckpointBytes bounds one project's. The copy of its files may take half.
	CheckpointBytes = 2 << 30
	// CheckpointFileBytes is the largest file that is kept.
	CheckpointFileBytes = 64 << 20
	// An ignored folder is kept unless it has more than IgnoredFiles or IgnoredBytes.
	IgnoredFiles = 1_000
	IgnoredBytes = 32 << 20
	// CheckpointFiles and CheckpointDepth bound what is looked at.
	CheckpointFiles = 1_000_000
	CheckpointDepth = 200
	// ComparedBytes is the largest file that gets a diff, and DiffBytes the longest diff.
	ComparedBytes = 2 << 20
	DiffBytes     = 256 << 10
)
