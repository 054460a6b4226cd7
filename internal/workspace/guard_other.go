//go:build !linux && !js

package workspace

// Only Linux confines, so elsewhere there is nothing to guard.
type guard struct{}

func (*guard) close() {}

// Recover finds nothing.
func (*Workspace) Recover() (owner string, held []Held, err error) { return "", nil, nil }
