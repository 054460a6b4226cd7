package checkpoint

import (
	"io/fs"
	"syscall"
)

// inodeOf also reports whether the file has other names.
func inodeOf(info fs.FileInfo) (number uint64, changed int64, linked bool) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, stat.Ctim.Nano(), stat.Nlink > 1
}
