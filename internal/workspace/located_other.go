//go:build !linux && !js

package workspace

import "os"

// located returns where an open folder's name leads now.
func located(root *os.Root) (string, error) {
	path, _ := Follow(root.Name())
	return path, nil
}
