//go:build !linux && !js

package workspace

// Only Linux confines, so elsewhere there is nothing to guard.
type guard struct{}

func (*guard) close() {}

// Touched knows nothing, since nothing is watched.
func (*Workspace) Touched(func()) (paths []string, all bool) { return nil, true }

// Guarded only calls write.
func (*Workspace) Guarded(_ string, write func()) ([]Held, error) {
	write()
	return nil, nil
}

// Recover finds nothing.
func (*Workspace) Recover() (owner string, held []Held, err error) { return "", nil, nil }
