//go:build !js

package acpclient

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/textdiff"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// disk is what the host may look at on an agent's word. It reads nothing outside
// the project, since it has the user's rights and plugins can read a transcript.
type disk struct {
	project  *workspace.Workspace
	confined bool
}

// place is where a path leads.
type place struct {
	// name is the path as it is shown, and target is set if it passes through a link.
	name, target string
	// real has no links. entry differs from it only if it is itself a link.
	real, entry string
	inside      bool
	// doubt says why the agent may find another file there than the host does.
	doubt locales.Text
}

// absolute cleans nothing: ".." after a link is not the folder that holds the link.
func (d disk) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return d.project.Dir() + string(filepath.Separator) + path
}

// short makes a path in the project relative to it.
func (d disk) short(path string) string {
	if relative, err := filepath.Rel(d.project.Dir(), path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

func (d disk) locate(path string) place {
	whole := d.absolute(path)
	clean := filepath.Clean(whole)
	resolved, links := workspace.Follow(whole)
	p := place{name: d.short(clean), real: resolved, entry: resolved, inside: d.project.Holds(resolved)}
	if len(links) > 0 {
		folder, _ := workspace.Follow(filepath.Dir(clean))
		p.entry = filepath.Join(folder, filepath.Base(clean))
		if other, _ := workspace.Follow(clean); other != resolved {
			p.name, p.doubt = path, messages.Text("diff.dots")
		}
	}
	// A link outside the project is not the sandbox's, and where it leads is private.
	if i := slices.IndexFunc(links, func(link string) bool { return !d.project.Holds(filepath.Dir(link)) }); d.confined && i >= 0 {
		p.real, p.entry, p.inside, links = links[i], clean, false, links[:i]
		if i == 0 {
			p.real = clean
		}
	}
	if len(links) > 0 {
		p.target = d.short(p.real)
	}
	if d.confined && !p.inside {
		p.doubt = messages.Text("diff.elsewhere")
	}
	return p
}

// presence is whether a file exists.
type presence int

const (
	uncertain presence = iota
	absent
	present
)

// file is what is at a place.
type file struct {
	presence presence
	text     string
	// unread says why text is not its contents.
	unread locales.Text
	// stamp changes when the file does.
	stamp string
}

func (d disk) look(p place) file {
	switch {
	case p.doubt != nil:
		return file{unread: p.doubt}
	case !p.inside:
		return describe(os.Lstat(p.real)).because(messages.Text("diff.outside"))
	}
	root, err := d.project.Open()
	if err != nil {
		return describe(nil, err)
	}
	defer func() { _ = root.Close() }() // nothing was written
	// Even opening a pipe or a device can have an effect.
	name := d.short(p.real)
	info, err := root.Lstat(name)
	if err == nil && info.IsDir() {
		return folder(root, name)
	} else if f := describe(info, err); f.presence != present || f.unread != nil {
		return f
	}
	return readInside(root, name)
}

func folder(root *os.Root, name string) file {
	const enough = 1000
	files, seen, more := 0, 0, ""
	_ = fs.WalkDir(root.FS(), name, func(_ string, entry fs.DirEntry, err error) error {
		if seen++; err != nil || seen > enough {
			more = "+"
			return fs.SkipAll
		} else if !entry.IsDir() {
			files++
		}
		return nil
	})
	count := strconv.Itoa(files) + more
	return file{presence: present, unread: messages.PluralText("diff.folder", files, "Count", count), stamp: "folder " + count}
}

func readInside(root *os.Root, name string) file {
	opened, info, err := workspace.OpenInside(root, name)
	if err != nil {
		return describe(nil, err)
	}
	defer func() { _ = opened.Close() }() // nothing was written
	f := describe(info, nil)
	if f.unread != nil {
		return f
	}
	switch data, err := io.ReadAll(io.LimitReader(opened, limits.FileBytes+1)); {
	case err != nil:
		return f.because(messages.Text("diff.unreadable"))
	case len(data) > limits.FileBytes:
		return f.because(messages.Text("diff.large", "Size", clip.Size(info.Size())))
	case !textdiff.IsText(string(data)):
		return f.because(messages.Text("diff.binary", "Size", clip.Size(info.Size())))
	default:
		return file{presence: present, text: string(data), stamp: fmt.Sprintf("%x", sha256.Sum256(data))}
	}
}

func describe(info fs.FileInfo, err error) file {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file{presence: absent, stamp: "absent"}
	case err != nil:
		return file{unread: messages.Text("diff.unreadable")}
	case !info.Mode().IsRegular():
		return file{presence: present, unread: messages.Text("diff.special"), stamp: info.Mode().Type().String()}
	}
	return file{presence: present, stamp: fmt.Sprint(info.Size(), info.ModTime().UnixNano())}
}

// because gives a reason for not reading a file that is there, unless it has one.
func (f file) because(reason locales.Text) file {
	if f.presence == present && f.unread == nil {
		f.unread = reason
	}
	return f
}
