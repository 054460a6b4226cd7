//go:build !js

package auditlog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
)

// index holds entries, oldest first, in 16 bytes each. Entries hold no free
// text, so apart from their times and subjects there are few kinds of them.
type index struct {
	rows     []row
	kinds    table[audit.Entry]
	subjects table[audit.Subject]
	// byTail finds a row's kind and subject by what follows the time on its line.
	byTail map[string]row
}

// maxTails bounds byTail, which saves nothing when most lines differ.
const maxTails = 4096

type row struct {
	unixNano      int64
	kind, subject int32
}

// table holds each distinct value once.
type table[T comparable] struct {
	values []T
	places map[T]int32
}

func (t *table[T]) place(value T) int32 {
	place, known := t.places[value]
	if !known {
		if t.places == nil {
			t.places = map[T]int32{}
		}
		place = int32(len(t.values))
		t.values, t.places[value] = append(t.values, value), place
	}
	return place
}

// Query returns a page of the entries that match, newest first.
func (l *Log) Query(q audit.Query) (audit.Page, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.index == nil {
		index, err := readIndex(l.path(keptName), l.path(previousName), l.path(FileName))
		if err != nil {
			return audit.Page{}, err
		}
		l.index = index
	}
	return l.index.query(q), nil
}

func (x *index) query(q audit.Query) audit.Page {
	page := audit.Page{Entries: []audit.Entry{}, Callers: []string{}}
	wanted := make([]bool, len(x.kinds.values))
	for i, kind := range x.kinds.values {
		wanted[i] = matches(q, kind)
		page.Callers = append(page.Callers, kind.Caller)
	}
	slices.Sort(page.Callers)
	page.Callers = slices.Compact(page.Callers)

	for _, row := range slices.Backward(x.rows) {
		if wanted[row.kind] {
			if page.Total >= q.Offset && len(page.Entries) < min(q.Limit, limits.AuditPageRows) {
				page.Entries = append(page.Entries, x.entry(row))
			}
			page.Total++
		}
	}
	return page
}

func matches(q audit.Query, e audit.Entry) bool {
	refused := e.Outcome != audit.OK && e.Outcome != audit.Started
	return (q.Caller == "" || q.Caller == e.Caller) &&
		(q.Risk == "" || q.Risk == e.Risk) &&
		(q.Outcome == "" || q.Outcome == e.Outcome || q.Outcome == audit.Refused && refused)
}

func (x *index) entry(r row) audit.Entry {
	entry := x.kinds.values[r.kind]
	entry.Time, entry.Subject = time.Unix(0, r.unixNano).UTC(), x.subjects.values[r.subject]
	return entry
}

func (x *index) add(entry audit.Entry) row {
	kind := entry
	kind.Time, kind.Subject = time.Time{}, audit.Subject{}
	added := row{entry.Time.UnixNano(), x.kinds.place(kind), x.subjects.place(entry.Subject)}
	x.rows = append(x.rows, added)
	return added
}

// addLine passes over a line that is not an entry, such as one torn by a crash.
// It decodes each kind of line once, and after that only the time.
func (x *index) addLine(line []byte) {
	var at time.Time
	rest, usual := bytes.CutPrefix(line, []byte(`{"time":"`))
	stamp, tail, _ := bytes.Cut(rest, []byte(`"`))
	usual = usual && at.UnmarshalText(stamp) == nil
	if like, known := x.byTail[string(tail)]; usual && known {
		x.rows = append(x.rows, row{at.UnixNano(), like.kind, like.subject})
		return
	}
	var entry audit.Entry
	if json.Unmarshal(line, &entry) == nil && entry.Caller != "" {
		// Only a line as Record writes it is sure to have no second time in its tail.
		added := x.add(entry)
		if written, _ := json.Marshal(entry); usual && len(x.byTail) < maxTails && bytes.Equal(written, bytes.TrimSpace(line)) {
			x.byTail[string(tail)] = added
		}
	}
}

// readIndex reads files in order. One that is missing is empty.
func readIndex(paths ...string) (*index, error) {
	x := &index{byTail: map[string]row{}}
	for _, path := range paths {
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if err := errors.Join(x.addLines(file), file.Close()); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *index) addLines(r io.Reader) error {
	lines := bufio.NewReaderSize(r, 64<<10)
	for {
		// A run of rubbish longer than the buffer comes in pieces, none an entry.
		line, err := lines.ReadSlice('\n')
		x.addLine(line)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
