//go:build !js

package home

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"unicode/utf16"
)

// MaxConversation bounds a conversation that is carried, in bytes.
const MaxConversation = 256 << 20

const maxConversationFiles = 16

// Archive is where an agent keeps its conversations, as files.
type Archive struct {
	Folder string
	// Project names the folder inside that holds one project's.
	Project Filing
	// Pattern matches one conversation's files there. ID stands for its id, and
	// SHORT for the first eight characters.
	Pattern string
	// Beside matches what else is only that conversation's there, and Elsewhere lists
	// folders in which it has a file or a folder named by its id. Neither is carried.
	Beside, Elsewhere []string
	// Outward, if set, rewrites a file on its way out.
	Outward *strings.Replacer
}

// Filing is how an Archive keeps projects apart.
type Filing int

// The ways of filing.
const (
	// Together does not keep them apart.
	Together Filing = iota
	// ByPath names a folder after the project's path, in letters, digits and dashes.
	ByPath
	// ByMarker puts the path in a file, .project_root, in a folder of any name.
	ByMarker
)

// Direction is the way that a conversation goes.
type Direction bool

// In is to the private HOME, and Out to the user's.
const (
	In  Direction = true
	Out Direction = false
)

// uuid keeps an id, which the agent chose, from matching any other file.
var uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

func checkID(id string) error {
	if !uuid.MatchString(id) {
		return fmt.Errorf("%.50q is not the id of a conversation", id)
	}
	return nil
}

func withID(pattern, id string) string {
	return strings.NewReplacer("ID", id, "SHORT", id[:8]).Replace(pattern)
}

// Carry copies the files of one conversation.
func (h *Home) Carry(archive Archive, id string, direction Direction) error {
	if err := checkID(id); err != nil {
		return err
	}
	dir, err := h.resolve(h.user.Path(archive.Folder))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // each write has been closed

	from, to := folder{h.private, archive.Folder}, folder{tree{root}, "."}
	if direction == In {
		from, to = to, from
	}
	if from, err = from.of(h.project.Dir(), archive.Project); err != nil {
		return err
	}
	if to, err = to.of(h.project.Dir(), archive.Project); err != nil {
		return err
	}
	names := from.glob(withID(archive.Pattern, id))
	if len(names) > maxConversationFiles {
		return fmt.Errorf("the conversation has over %d files", maxConversationFiles)
	}
	room := int64(MaxConversation)
	for _, name := range names {
		content, err := from.read(path.Join(from.dir, name), room)
		if err != nil {
			return err
		}
		room -= int64(len(content))
		if direction == Out && archive.Outward != nil {
			content = []byte(archive.Outward.Replace(string(content)))
		}
		if err := to.write(path.Join(to.dir, name), bytes.NewReader(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// folder is one in a tree.
type folder struct {
	tree
	dir string
}

func (f folder) glob(pattern string) []string {
	// Both fail only on a malformed argument.
	sub, _ := fs.Sub(f.tree, f.dir)
	names, _ := fs.Glob(sub, pattern)
	return names
}

const marker = ".project_root"

// find returns a project's folder in an archive, if it can tell which that is.
func (f folder) find(project string, filing Filing) (_ folder, ok bool) {
	switch filing {
	case ByPath:
		f.dir = path.Join(f.dir, dashed(project))
	case ByMarker:
		for _, name := range f.glob("*/" + marker) {
			name = path.Join(f.dir, name)
			if owner, _ := f.read(name, 4096); strings.TrimSpace(string(owner)) == project {
				return folder{f.tree, path.Dir(name)}, true
			}
		}
		return f, false
	}
	return f, true
}

// of returns a project's folder in an archive, and marks a new one if need be.
func (f folder) of(project string, filing Filing) (folder, error) {
	if found, ok := f.find(project, filing); ok {
		return found, nil
	}
	f.dir = path.Join(f.dir, fmt.Sprintf("project-%.6x", sha256.Sum256([]byte(project))))
	return f, f.write(path.Join(f.dir, marker), strings.NewReader(project), 0o600)
}

// dashed counts characters as JavaScript does, since the agents are written in it.
func dashed(project string) string {
	var name strings.Builder
	for _, r := range project {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", utf16.RuneLen(r)))
		}
	}
	return name.String()
}
