//go:build unix

package workspace

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// readEntries is ReadDir for a caller that needs only names and types. In a folder that
// a Root has opened, ReadDir would also ask the system about each file.
func readEntries(dir *os.File, most int) ([]fs.DirEntry, error) {
	fd, err := unix.FcntlInt(dir.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	plain := os.NewFile(uintptr(fd), dir.Name())
	defer func() { _ = plain.Close() }() // nothing was written
	return plain.ReadDir(most)
}
