//go:build !js

package plugins

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/workspace"
)

// fileSums holds, by name, a hash of each file that a plugin's port would serve. A
// folder that a link leads to a second time has its first name in place of a hash.
type fileSums map[string]string

func sumFiles(dir string) fileSums {
	sums, seen := fileSums{}, map[string]string{}
	var walk func(name string)
	walk = func(name string) {
		target, err := filepath.EvalSymlinks(filepath.Join(dir, name))
		if err != nil || !workspace.Holds(dir, target) {
			return
		}
		if first, again := seen[target]; again {
			sums[name] = "=" + first
		} else if info, err := os.Stat(target); err == nil && info.IsDir() {
			seen[target] = name
			entries, _ := os.ReadDir(target) // what it could read is all that there is to go by
			for _, entry := range entries {
				if !strings.HasPrefix(entry.Name(), ".") {
					walk(path.Join(name, entry.Name()))
				}
			}
		} else if sum := sumFile(dir, name); sum != "" {
			sums[name] = sum
		}
	}
	walk(".")
	return sums
}

// sumFile is empty for a file that would not be served. It goes by content, since
// archives and package managers give every version the same time.
func sumFile(dir, name string) string {
	file, err := openFile(dir, name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // nothing was written
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (s fileSums) digest() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		_, _ = fmt.Fprintf(hash, "%q %q\n", name, s[name]) // a hash takes any write
	}
	return hex.EncodeToString(hash.Sum(nil))
}
