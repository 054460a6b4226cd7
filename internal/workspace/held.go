//go:build !js

package workspace

// HeldPattern matches the name that a held file gets.
const HeldPattern = "*.held-??????"

// Held is a file that would have run by itself, and appeared while a confined
// process could write. It has been renamed, which takes it out of force.
type Held struct {
	// Path is where it was, and Aside where it is. With no Aside it is still in force:
	// it took the place of one that only the user could have removed.
	Path, Aside string
	// Text is its contents, or for a Link its target.
	Text string
	Link bool
	// PutBack puts Text at Path, whatever has become of Aside. It is nil for what
	// cannot be shown whole.
	PutBack func() error
}
