//go:build !js

package host

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/wire"
)

// listLocked returns a run of the sidebar's rows. The project with the newest
// session comes first, after any that are waiting for their first.
func (h *Host) listLocked(from, count int, open *session) wire.List {
	projects := slices.SortedFunc(maps.Values(h.projects), func(a, b *project) int {
		return cmp.Or(cmp.Compare(b.newestLocked(), a.newestLocked()), strings.Compare(a.Dir(), b.Dir()))
	})
	list := wire.List{Rows: len(projects) + len(h.oldest)}
	from = min(max(from, 0), list.Rows)
	to := from + min(max(count, 0), limits.ListRows)
	list.From = from

	row := 0 // the project's own
	for _, p := range projects {
		total := len(p.sessions)
		if first, end := max(from-row-1, 0), min(to-row-1, total); max(row, from) < min(row+1+total, to) {
			listed := wire.Project{
				Path: p.Dir(), Name: nameAmong(p, projects), Removable: total == 0 && p != h.defaultProject, From: first, Total: total,
			}
			for i := first; i < end; i++ {
				listed.Sessions = append(listed.Sessions, p.sessions[total-1-i].rowLocked())
			}
			if list.Projects = append(list.Projects, listed); row < from {
				list.From--
			}
		}
		if open != nil && open.project == p {
			i, _ := slices.BinarySearchFunc(p.sessions, open.number, func(s *session, number int) int { return s.number - number })
			list.Open = row + total - i
		}
		row += 1 + total
	}
	return list
}

func (p *project) newestLocked() int {
	if len(p.sessions) == 0 {
		return math.MaxInt
	}
	return p.sessions[len(p.sessions)-1].record.Number
}

// nameAmong returns the shortest end of a project's path that no other's has.
func nameAmong(p *project, projects []*project) string {
	dir := p.Dir()
	for i := len(dir) - 1; i > 0; i-- {
		if dir[i] == filepath.Separator && !slices.ContainsFunc(projects, func(other *project) bool {
			return other != p && strings.HasSuffix(other.Dir(), dir[i:])
		}) {
			return dir[i+1:]
		}
	}
	return dir
}
