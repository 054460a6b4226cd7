//go:build unix

package disk

import "golang.org/x/sys/unix"

// Free returns how many bytes can still be written in a folder.
func Free(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err //nolint:unconvert // the types differ among systems
}
