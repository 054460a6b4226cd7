//go:build !js

package checkpoint

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/database"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// planFiles is how many files of each kind a plan names.
const planFiles = 200

// plan is what an undo would do. Each step leads from what is there now.
type plan struct {
	steps   map[string]record
	skipped map[string]locales.Text
	// rows are the turn's own, among those that were chosen.
	rows     []record
	doubtful int
}

func planOf(tx *database.Tx, records []record, undo transcript.Undo) *plan {
	p := &plan{steps: map[string]record{}, skipped: map[string]locales.Text{}}
	if undo.File != transcript.AllFiles {
		row, err := rowAt(records, undo.File)
		if !tx.Check(err) {
			return p
		}
		// Half of a move, undone alone, would take the only copy.
		chosen := slices.DeleteFunc(rowsOf(records), func(r record) bool { return r.path != row.path && r.twin != row.path })
		records = slices.DeleteFunc(records, func(r record) bool { return !slices.ContainsFunc(chosen, r.goesWith) })
		undo.Doubtful = true
	}
	p.rows = rowsOf(records)
	for _, r := range records {
		p.consider(r, current(tx, r.path), undo.Doubtful)
	}
	p.keepOccupied(tx)
	p.skipBlocked(tx)
	return p
}

// goesWith reports whether r is a row, a folder that came or went above it, or what a
// folder in its place has held.
func (r record) goesWith(row record) bool {
	outer := r
	if strings.HasPrefix(r.path, row.path+"/") {
		outer = row
	} else if !strings.HasPrefix(row.path, r.path+"/") {
		return r.path == row.path
	}
	return outer.before.isFolder() != outer.after.isFolder()
}

func (p *plan) consider(r record, now version, doubtful bool) {
	step := record{change: change{r.path, now, r.before}, doubt: r.doubt}
	switch {
	case r.isTree() || !r.before.restorable():
		p.skipped[r.path] = r.whyUnkept()
	case now.same(r.before):
		p.skipped[r.path] = messages.Text("skip.done")
	case !now.same(r.after):
		p.skipped[r.path] = messages.Text("skip.changed")
	case !now.restorable():
		p.skipped[r.path] = step.whyUnkept()
	case r.doubt == 0 || doubtful:
		p.steps[r.path] = step
	default:
		p.skipped[r.path] = r.doubt.note()
	}
	if _, taken := p.steps[r.path]; r.doubt != 0 && (taken || maps.Equal(p.skipped[r.path], r.doubt.note())) {
		p.doubtful++
	}
}

func (p *plan) inOrder() []record {
	return slices.SortedFunc(maps.Values(p.steps), func(a, b record) int { return strings.Compare(a.path, b.path) })
}

func (p *plan) skip(path string, why locales.Text) {
	delete(p.steps, path)
	p.skipped[path] = why
}

// keepOccupied spares each folder in which something would be left.
func (p *plan) keepOccupied(tx *database.Tx) {
	for _, step := range slices.Backward(p.inOrder()) {
		if !step.before.isFolder() || step.after.isFolder() {
			continue
		}
		occupied := step.before.Gap == unreadable
		for name := range children(tx, step.path) {
			if inner, ok := p.steps[path.Join(step.path, name)]; !ok || inner.after.Exists {
				occupied = true
				break
			}
		}
		if occupied {
			p.skip(step.path, messages.Text("skip.occupied"))
		}
	}
}

// skipBlocked drops each step whose folder has become a link, a file or git's own.
func (p *plan) skipBlocked(tx *database.Tx) {
	blocks := map[string]bool{}
	for _, step := range p.inOrder() {
		for dir := range parents(step.path) {
			blocked, known := blocks[dir]
			if !known {
				outer, planned := p.steps[dir]
				if !planned {
					outer.after = current(tx, dir)
				}
				blocked = outer.after.Exists && !outer.after.isFolder()
				blocks[dir] = blocked
			}
			if blocked && step.after.Exists {
				p.skip(step.path, messages.Text("skip.blocked"))
			}
		}
	}
}

func (p *plan) key() string {
	hash := sha256.New()
	for _, step := range p.inOrder() {
		_, _ = fmt.Fprintf(hash, "%q %d %d\n", step.path, step.before.Mode, step.before.Blob) // a hash takes all
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// arms reports whether a step puts back something that runs by itself.
func (s *Store) arms(step record) bool {
	return step.after.hasContents() && s.project.ProtectsAt(filepath.Join(s.project.Dir(), step.path))
}

// describe lists first the steps that need a second look, so that no limit hides them.
func (s *Store) describe(p *plan) transcript.Plan {
	shown := transcript.Plan{Key: p.key(), Doubtful: p.doubtful}
	steps := rowsOf(p.inOrder())
	for _, arming := range []bool{true, false} {
		for _, step := range steps {
			if s.arms(step) != arming {
				continue
			}
			add(&shown.Steps, planFiles, func() transcript.File {
				file := transcript.Diff{Path: step.name(), Action: step.action(), Note: locales.Join(step.shape(), step.doubt.note())}
				if arming {
					file.Note = locales.Join(messages.Text("file.arms"), file.Note)
				}
				return transcript.File{Diff: file}
			})
		}
	}
	done := messages.Text("skip.done")
	for _, last := range []bool{false, true} {
		for _, r := range p.rows {
			if why := p.skipped[r.path]; why != nil && maps.Equal(why, done) == last {
				add(&shown.Skipped, planFiles, func() transcript.File { return transcript.File{Diff: transcript.Diff{Path: r.name(), Note: why}} })
			}
		}
	}
	return shown
}
