//go:build !linux && !js

package checkpoint

import "io/fs"

// Nothing is watched here, so each name of a file is looked at anyway.
func inodeOf(info fs.FileInfo) (number uint64, changed int64, linked bool) {
	return 0, info.ModTime().UnixNano(), false
}
