package command

import (
	"strings"
	"unicode/utf16"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/job"
)

// fileSearch is a Palette's one call of Files at a time. Keys that come meanwhile
// share the next.
type fileSearch struct {
	job.Job
	wanted string
	// then is a key's pick, which waits for the list that matches what was typed.
	then func()
}

// mention is the one that is being typed, up to the caret. The field counts in UTF-16.
type mention struct {
	typed      string
	start, end int
	// closed says that a closing quote follows the caret.
	closed bool
}

func (p *Palette) mentionAtCaret(draft string) (m mention, ok bool) {
	if p.Files == nil || !strings.Contains(draft, "@") {
		return m, false
	}
	units := utf16.Encode([]rune(draft))
	m.end = min(p.field().Get("selectionEnd").Int(), len(units))
	before := string(utf16.Decode(units[:m.end]))
	at, typed, ok := transcript.OpenMention(before)
	if ok {
		m.typed, m.start = typed, m.end-len(utf16.Encode([]rune(before[at:])))
		m.closed = strings.HasPrefix(before[at:], `@"`) && m.end < len(units) && units[m.end] == '"'
	}
	return m, ok
}

func (p *Palette) findFiles(typed string) {
	s, find := &p.search, p.Files
	if s.wanted, s.then = typed, nil; s.Busy() {
		return
	}
	var paths []string
	s.Run(dom.Background(p.ctx, func() (err error) {
		paths, err = find(typed)
		return err
	}), func(error) {
		then := s.then
		switch {
		case p.menu.open != ofFiles || p.Files == nil:
		case s.wanted != typed:
			p.findFiles(s.wanted)
			s.then = then
		default:
			// In a folder, what is inside it comes first.
			if len(paths) > 0 && paths[0] == typed && strings.HasSuffix(typed, "/") {
				paths = append(paths[1:len(paths):len(paths)], typed)
			}
			p.menu.fill(typed, fileOffers(paths))
			s.then = nil
			dom.Call(then)
		}
		p.sync()
	})
}

func fileOffers(paths []string) []offer {
	offers := make([]offer, len(paths))
	for i, path := range paths {
		name := strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/') + 1
		offers[i] = offer{value: path, label: path[name:], detail: path[:name]}
	}
	return offers
}

// pickFile is for Enter, or with goOn for Tab, which leaves a folder's mention open to
// show what is in it. If nothing turns out to match, Enter submits after all.
func (p *Palette) pickFile(goOn bool) {
	switch {
	case p.search.Busy():
		p.search.then = func() { p.pickFile(goOn) }
	case p.menu.showing():
		path := p.menu.highlighted()
		p.insertMention(path, goOn && strings.HasSuffix(path, "/"))
	case !goOn && p.search.Err() == nil:
		p.field().Get("form").Call("requestSubmit")
	}
}

func (p *Palette) insertMention(path string, leaveOpen bool) {
	m, ok := p.mentionAtCaret(p.draft())
	if p.menu.hide(); !ok {
		return
	}
	text := transcript.Mention(path)
	if leaveOpen {
		text = strings.TrimSuffix(text, `"`)
	} else {
		text += " "
	}
	p.field().Call("setSelectionRange", m.start, m.end+dom.Either(m.closed, 1, 0))
	// Nothing else edits a field and keeps its undo history.
	dom.Document().Call("execCommand", "insertText", false, text)
}
