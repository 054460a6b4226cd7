//go:build !js

package acpclient

import (
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/textdiff"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

const (
	// maxFiles bounds how many files the host reads for one call.
	maxFiles = 200
	// maxLost bounds the lost text that is shown, so that a long file can still be
	// deleted or written over within maxRequest.
	maxLost = maxRequest / 4
)

// drawing is a call's changes, worked out against the disk before the call runs.
type drawing struct {
	disk  disk
	diffs []transcript.Diff
	// stamps differ between two drawings if any file or link does.
	stamps []string
	// settled holds the changes, each bound to the text that it gave here.
	settled []change
	// found holds each file that has been looked at, and files the same as the changes
	// so far leave them.
	found, files map[string]file
	listed       listing
}

// listing holds the places that have a diff, so that a location does not repeat one.
type listing map[string]bool

func (l listing) add(p place) { l[p.entry], l[p.real] = true, true }

func (l listing) has(p place) bool { return l[p.entry] }

func (d disk) draw(changes []change) *drawing {
	w := &drawing{disk: d, found: map[string]file{}, files: map[string]file{}, listed: listing{}}
	for _, c := range changes {
		w.add(c)
	}
	return w
}

func (w *drawing) locate(path string) place {
	p := w.disk.locate(path)
	if _, removed := w.files[p.entry]; removed && p.entry != p.real {
		p.real, p.target = p.entry, "" // an earlier change has removed the link
	}
	w.stamps = append(w.stamps, p.real)
	return p
}

func (w *drawing) look(p place) file {
	f, seen := w.files[p.real]
	switch {
	case seen && p.doubt == nil:
		return f
	case len(w.files) >= maxFiles:
		return file{unread: messages.Text("diff.many")}
	}
	f = w.disk.look(p)
	w.found[p.real], w.files[p.real], w.stamps = f, f, append(w.stamps, f.stamp)
	return f
}

func (w *drawing) add(c change) {
	to := w.locate(c.path)
	switch {
	case !c.described():
		w.settled = append(w.settled, c)
		diff := c.account(to)
		if c.op == naming && w.look(to).presence == present {
			diff.Note = locales.Join(diff.Note, messages.Text("diff.exists"))
		}
		if !w.listed.has(to) {
			w.diffs = append(w.diffs, diff)
		}
	case c.op == deleting:
		w.settled = append(w.settled, c)
		w.remove(c, to)
	case c.from != "":
		w.move(c, w.locate(c.from), to)
	default:
		w.edit(c, to, to, nil)
	}
	w.listed.add(to)
}

func (w *drawing) remove(c change, at place) {
	if at.entry != at.real && at.target != "" && at.doubt == nil {
		w.diffs = append(w.diffs, transcript.Diff{Path: at.name, Action: transcript.Delete, Target: at.target, Note: messages.Text("diff.link")})
	} else {
		w.diffs = append(w.diffs, w.loss(c, at))
	}
	w.files[at.entry] = file{presence: absent}
}

// loss shows all that a file holds as removed.
func (w *drawing) loss(c change, at place) transcript.Diff {
	diff := c.account(at)
	switch before := w.look(at); {
	case before.unread != nil:
		diff.Note = locales.Join(before.unread, c.disclaimer())
	case before.presence == absent:
		diff.Note = locales.Join(messages.Text("diff.absent"), c.disclaimer())
	default:
		diff.Hunks, diff.Added, diff.Removed = textdiff.Between(before.text, "")
		if diff.Note = nil; len(diff.Hunks) > maxLost {
			diff.Hunks, diff.Note = "", tooLong(before)
		}
	}
	return diff
}

// asSource says where a move's source leads, since a diff has only one target.
func (p place) asSource() locales.Text {
	if p.target == "" {
		return nil
	}
	return messages.Text("diff.fromLink", "Target", p.target)
}

func tooLong(f file) locales.Text {
	return messages.Text("diff.large", "Size", clip.Size(int64(len(f.text))))
}

func (w *drawing) move(c change, from, to place) {
	fits := func(p place) bool { f := w.look(p); return f.unread == nil && c.rewrite(f.text).known }
	var note locales.Text
	if c.guessed && fits(to) {
		if !fits(from) {
			w.add(change{path: c.from})
			c.from = ""
			w.edit(c, to, to, nil)
			return
		}
		note = messages.Text("diff.maybeMove")
	}
	note = locales.Join(note, from.asSource())
	switch lost := w.look(to); {
	case from.real == to.real:
		note = locales.Join(note, messages.Text("diff.ontoItself"))
	case lost.presence == present:
		displaced := w.loss(change{op: deleting}, to)
		displaced.Note = locales.Join(messages.Text("diff.displaced"), displaced.Note)
		w.diffs = append(w.diffs, displaced)
	case lost.presence == uncertain:
		note = locales.Join(note, lost.unread, messages.Text("diff.replaces"))
	}
	w.edit(c, from, to, note)
	w.files[from.entry] = file{presence: absent}
	w.listed.add(from)
}

// edit draws a change that reads one place and writes another, or the same.
func (w *drawing) edit(c change, from, to place, note locales.Text) {
	before := w.look(from)
	result := outcome{note: before.unread}
	if found := w.found[from.real]; before.unread == nil && c.afresh {
		result = c.rewrite(found.text)
	} else if before.unread == nil {
		result = c.rewrite(before.text)
	}
	if before.presence == absent && c.op == editing {
		result = outcome{note: messages.Text("diff.absent")}
	}

	diff := transcript.Diff{Path: to.name, Target: to.target}
	after := file{presence: present, text: result.text}
	if result.known {
		diff.Hunks, diff.Added, diff.Removed = textdiff.Between(before.text, result.text)
		diff.Note = locales.Join(note, result.note)
		if len(diff.Hunks) > maxLost+len(result.text) && c.op == writing {
			diff.Hunks, _, _ = textdiff.Between("", result.text)
			diff.Note = locales.Join(diff.Note, tooLong(before), messages.Text("diff.replaces"))
		}
		c.rewrite = exactly(result.text)
	} else {
		diff = c.account(to)
		diff.Note = locales.Join(note, result.note, c.disclaimer())
		after = file{unread: messages.Text("diff.follows")}
		c.rewrite = func(string) outcome { return result }
	}
	switch {
	case c.from != "":
		diff.Action, diff.From = transcript.Move, from.name
	case before.presence == present:
		diff.Action = transcript.Modify
	case result.known:
		diff.Action = transcript.Create
	}
	w.diffs, w.settled, w.files[to.real] = append(w.diffs, diff), append(w.settled, c), after
}
