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
// text, so apart from their times there are few kinds of them.
type index struct {
	rows   []row
	kinds  []audit.Entry
	byKind map[audit.Entry]int
	// byTail finds a kind by what follows the time on its line.
	byTail map[string]int
}

type row struct {
	unixNano int64
	kind     int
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
	wanted := make([]bool, len(x.kinds))
	for i, kind := range x.kinds {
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
	entry := x.kinds[r.kind]
	entry.Time = time.Unix(0, r.unixNano).UTC()
	return entry
}

func (x *index) add(entry audit.Entry) (kind int) {
	at := entry.Time.UnixNano()
	entry.Time = time.Time{}
	kind, known := x.byKind[entry]
	if !known {
		kind = len(x.kinds)
		x.kinds, x.byKind[entry] = append(x.kinds, entry), kind
	}
	x.rows = append(x.rows, row{at, kind})
	return kind
}

// addLine passes over a line that is not an entry, such as one torn by a crash.
// It decodes each kind of line once, and after that only the time.
func (x *index) addLine(line []byte) {
	var at time.Time
	rest, usual := bytes.CutPrefix(line, []byte(`{"time":"`))
	stamp, tail, _ := bytes.Cut(rest, []byte(`"`))
	usual = usual && at.UnmarshalText(stamp) == nil
	if kind, known := x.byTail[string(tail)]; usual && known {
		x.rows = append(x.rows, row{at.UnixNano(), kind})
		return
	}
	var entry audit.Entry
	if json.Unmarshal(line, &entry) == nil && entry.Caller != "" {
		// Only a line as Record writes it is sure to have no second time in its tail.
		kind := x.add(entry)
		if written, _ := json.Marshal(entry); usual && bytes.Equal(written, bytes.TrimSpace(line)) {
			x.byTail[string(tail)] = kind
		}
	}
}

// readIndex reads files in order. One that is missing is empty.
func readIndex(paths ...string) (*index, error) {
	x := &index{byKind: map[audit.Entry]int{}, byTail: map[string]int{}}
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
