//go:build !js

package checkpoint

import (
	"database/sql/driver"
	"encoding/binary"
	"io/fs"
	"path"
	"strings"
)

// version is what is at a path at one time. The zero value is nothing. Its layout
// is stored.
type version struct {
	Exists bool
	stamp
	// Blob holds a file's contents or a link's target, if that was kept.
	Blob int64
	Gap  gap
	// Tree counts the names in the path of the large ignored folder that it is in.
	Tree uint16
}

// stamp is what can be known of a file without reading it.
type stamp struct {
	Mode           fs.FileMode
	Size, Modified int64
	// Changed is when its inode last changed, or 0 if that was too recent to rely on.
	Changed int64
	Inode   uint64
	// Linked says that the file has other names.
	Linked bool
}

// gap says why something was not kept.
type gap uint8

const (
	ignored gap = iota + 1
	tooLarge
	noRoom
	unreadable
	// A git folder's Size is 1 for as long as it holds a repository.
	gitsOwn
	special
)

const permissions = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

func (v version) isFolder() bool { return v.Mode.IsDir() && v.Gap != gitsOwn }

func (v version) isLink() bool { return v.Mode.Type() == fs.ModeSymlink }

func (v version) hasContents() bool {
	return v.Exists && v.Gap != gitsOwn && (v.Mode.IsRegular() || v.isLink())
}

// restorable reports whether the version could be put back.
func (v version) restorable() bool { return !v.Exists || v.isFolder() || v.Blob != 0 }

// same reports whether nobody could tell two versions apart, but for their times.
func (v version) same(other version) bool {
	if v.Exists != other.Exists || v.Mode != other.Mode {
		return false
	}
	if v.Blob != 0 && other.Blob != 0 {
		return v.Blob == other.Blob
	}
	return v.Size == other.Size && v.Modified == other.Modified
}

// unwritten reports whether two stamps are of one file, with no write between them.
func (s stamp) unwritten(other stamp) bool {
	return s.Inode == other.Inode && s.Size == other.Size && s.Modified == other.Modified
}

// keptSize is what the version adds to the copy of the project.
func (v version) keptSize() int64 {
	if v.Blob == 0 {
		return 0
	}
	return v.Size
}

// Value implements driver.Valuer.
func (v version) Value() (driver.Value, error) { return binary.Append(nil, binary.LittleEndian, v) }

// Scan implements sql.Scanner.
func (v *version) Scan(stored any) error {
	data, _ := stored.([]byte)
	_, err := binary.Decode(data, binary.LittleEndian, v)
	return err
}

// change is one path at two times. Paths are relative, with slashes.
type change struct {
	path          string
	before, after version
}

// split is path.Split, with no slash left on the folder. The top folder is "".
func split(p string) (dir, name string) {
	dir, name = path.Split(p)
	return strings.TrimSuffix(dir, "/"), name
}

// parents yields the folders above a path, from the nearest, and without the top.
func parents(p string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for dir, _ := split(p); dir != "" && yield(dir); {
			dir, _ = split(dir)
		}
	}
}

// firstNames returns the start of a path that has that many names.
func firstNames(p string, count uint16) string {
	return strings.Join(strings.Split(p, "/")[:count], "/")
}
