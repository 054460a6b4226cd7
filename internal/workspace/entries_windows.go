package workspace

import (
	"io/fs"
	"os"
)

func readEntries(dir *os.File, most int) ([]fs.DirEntry, error) { return dir.ReadDir(most) }
