package workspace

import (
	"errors"
	"fmt"
	"os"
)

// located asks the kernel where an open folder is, which no race can falsify.
func located(root *os.Root) (string, error) {
	dir, err := root.Open(".")
	if err != nil {
		return "", err
	}
	path, err := os.Readlink(fmt.Sprint("/proc/self/fd/", dir.Fd()))
	return path, errors.Join(err, dir.Close())
}
