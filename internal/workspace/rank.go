//go:build !js

package workspace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/locales"
)

// What a match earns. The first four are for each character.
const (
	afterLast = 16 // it follows the one before
	atName    = 14 // it starts a file's or a folder's name
	atWord    = 12 // it starts a word in one
	inName    = 6  // it is in the path's last name

	perGap    = -5
	wholeName = 60  // the query ends with the last name, or with that up to a dot
	fromTop   = 200 // the query has a slash, and the path starts with it
)

// candidate is a path, ready to be matched.
type candidate struct {
	path, folded string
	// letters has a bit for each kind of byte in folded, and name is where its last name starts.
	letters     uint64
	name, depth int32
}

func newCandidate(path string) candidate {
	c := candidate{path: path, folded: path}
	if folded := locales.Fold(path); folded != path {
		c.folded = folded
	}
	bare := strings.TrimSuffix(c.folded, "/")
	c.letters, c.name, c.depth = lettersOf(c.folded), int32(strings.LastIndexByte(bare, '/')+1), int32(strings.Count(bare, "/"))
	return c
}

func lettersOf(text string) (letters uint64) {
	for i := range len(text) {
		letters |= 1 << (text[i] % 61)
	}
	return letters
}

// scored is a candidate that matches.
type scored struct {
	*candidate
	score int
}

// ranking keeps the best of the paths that have a query's characters in order.
type ranking struct {
	query   string
	chars   []string
	letters uint64
	best    []scored
	// These are score's, kept to spare it allocations.
	last, next []step
}

// step is the best score with which a query's start can be matched, ending at end.
type step struct{ end, score int }

func newRanking(typed string) *ranking {
	query := strings.TrimPrefix(locales.Fold(strings.TrimSpace(typed)), "./")
	joined := strings.Join(strings.Fields(query), "")
	return &ranking{query: query, chars: strings.Split(joined, ""), letters: lettersOf(joined)}
}

func (r *ranking) offer(c *candidate) {
	if c.letters&r.letters != r.letters {
		return
	}
	score, ok := r.score(c)
	found := scored{c, score}
	if !ok || len(r.best) == limits.FoundFiles && r.compare(found, r.best[len(r.best)-1]) > 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(r.best, found, r.compare)
	r.best = slices.Insert(r.best, at, found)
	r.best = r.best[:min(len(r.best), limits.FoundFiles)]
}

// compare breaks a tie for what is nearer the top. A folder is listed by name, and of
// other matches the shorter is the closer.
func (r *ranking) compare(a, b scored) int {
	if order := cmp.Or(b.score-a.score, int(a.depth-b.depth), a.dotted()-b.dotted()); order != 0 {
		return order
	}
	if len(a.path) != len(b.path) && r.query != "" && !strings.HasSuffix(r.query, "/") {
		return len(a.path) - len(b.path)
	}
	return cmp.Or(strings.Compare(a.folded, b.folded), strings.Compare(a.path, b.path))
}

// dotted is 1 for a name that starts with a dot.
func (c *candidate) dotted() int {
	if strings.HasPrefix(c.folded[c.name:], ".") {
		return 1
	}
	return 0
}

func (r *ranking) paths() []string {
	paths := make([]string, len(r.best))
	for i, found := range r.best {
		paths[i] = found.path
	}
	return paths
}

// score finds the best way to match, in one pass over the path for each character.
func (r *ranking) score(c *candidate) (score int, ok bool) {
	if !c.holds(r.chars) {
		return 0, false
	}
	r.last = append(r.last[:0], step{})
	for n, char := range r.chars {
		r.next = r.next[:0]
		passed, before := 0, r.last[0].score
		for at := r.last[0].end; ; at += len(char) {
			i := strings.Index(c.folded[at:], char)
			if i < 0 {
				break
			}
			for at += i; passed < len(r.last) && r.last[passed].end <= at; passed++ {
				before = max(before, r.last[passed].score)
			}
			earned := before + perGap + c.startBonus(at)
			if previous := r.last[passed-1]; previous.end == at && n > 0 {
				earned = max(earned, previous.score+afterLast)
			}
			if at >= int(c.name) {
				earned += inName
			}
			r.next = append(r.next, step{at + len(char), earned})
		}
		r.last, r.next = r.next, r.last
	}
	score = slices.MaxFunc(r.last, func(a, b step) int { return a.score - b.score }).score

	slash := strings.LastIndexByte(r.query, '/')
	if rest, named := strings.CutPrefix(c.folded[c.name:], r.query[slash+1:]); named && slash+1 < len(r.query) && (rest == "" || rest[0] == '.' || rest[0] == '/') {
		score += wholeName
	}
	if slash >= 0 && strings.HasPrefix(c.folded, r.query) {
		score += fromTop
	}
	return score, true
}

func (c *candidate) holds(chars []string) bool {
	rest := c.folded
	for _, char := range chars {
		i := strings.Index(rest, char)
		if i < 0 {
			return false
		}
		rest = rest[i+len(char):]
	}
	return true
}

func (c *candidate) startBonus(at int) int {
	if at == 0 || c.folded[at-1] == '/' {
		return atName
	}
	switch c.folded[at-1] {
	case '.', '_', '-', ' ':
		return atWord
	}
	// Folding can move what follows a character that is not ASCII.
	if len(c.path) == len(c.folded) && c.path[at] < utf8.RuneSelf && unicode.IsUpper(rune(c.path[at])) && !unicode.IsUpper(rune(c.path[at-1])) {
		return atWord
	}
	return 0
}
