//go:build !js

package runner

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
)

// hostFile is a file or folder, as fs.js takes it.
type hostFile struct {
	// Code is Node's name for why it cannot be read.
	Code      string
	Data      []byte
	Directory bool
	Names     []string
}

// readTestdata reads a path that is relative to the package's folder. Specs see
// only testdata, and no link leads out of it.
func readTestdata(name string) hostFile {
	file, err := readInRoot(path.Clean(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return hostFile{Code: "ENOENT"}
	case err != nil:
		return hostFile{Code: "EACCES"}
	}
	return file
}

func readInRoot(name string) (file hostFile, err error) {
	// Not "does not exist", which a spec might take for a fact about the host.
	if !strings.HasPrefix(name+"/", "testdata/") {
		return file, fs.ErrPermission
	}
	name = path.Join(".", strings.TrimPrefix(name, "testdata"))
	root, err := os.OpenRoot("testdata")
	if err != nil {
		return file, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(name)
	if err != nil {
		return file, err
	}
	if file.Directory = info.IsDir(); !file.Directory {
		file.Data, err = root.ReadFile(name)
		return file, err
	}
	entries, err := fs.ReadDir(root.FS(), name)
	for _, entry := range entries {
		file.Names = append(file.Names, entry.Name())
	}
	return file, err
}
