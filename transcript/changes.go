package transcript

// Changes is what one turn, or one undo, did to a project's files.
type Changes struct {
	// ID names them to whoever can show more of them, or undo them.
	ID string `json:"id"`
	// Undo marks those that an undo made.
	Undo bool `json:"undo,omitempty"`
	// Restorable says that an undo could bring back at least one of them.
	Restorable bool `json:"restorable,omitempty"`
	FileList
}

// FileList is the start of a list of files that is Total long.
type FileList struct {
	Files []File `json:"files,omitempty"`
	Total int    `json:"total,omitempty"`
}

// File is one row of a FileList. Its Hunks are left out until they are asked for.
type File struct {
	Diff
	// Unkept says that no earlier version was kept, so there is nothing to compare or undo.
	Unkept bool `json:"unkept,omitempty"`
}

// AllFiles is the File of an Undo of everything.
const AllFiles = -1

// Undo says what to undo.
type Undo struct {
	// Changes is their ID.
	Changes string `json:"changes"`
	// File is a place in their list, counted from 0, or AllFiles.
	File int `json:"file"`
	// Doubtful includes the files that someone else may have changed.
	Doubtful bool `json:"doubtful,omitempty"`
}

// Plan is what an Undo would do as things stand.
type Plan struct {
	// Key stands for the Steps, so that no others can be taken in their name.
	Key string `json:"key"`
	// Steps are the files that it would create, modify or delete.
	Steps FileList `json:"steps"`
	// Skipped are those that it would leave alone, each with a Note on why.
	Skipped FileList `json:"skipped"`
	// Doubtful counts the files that Undo.Doubtful decides on.
	Doubtful int `json:"doubtful,omitempty"`
}
