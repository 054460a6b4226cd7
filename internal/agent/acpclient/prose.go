//go:build !js

package acpclient

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/coder/acp-go-sdk"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/transcript"
)

// maxProse bounds one entry of a reply, which is stored again whole as it grows. It is
// above what a model writes in one message.
const maxProse = 512 << 10

// prose gathers the chunks of a reply or a thought into entries.
type prose struct {
	session agent.Session
	// kind is empty between messages.
	kind    transcript.Kind
	message acp.MessageId
	text    strings.Builder
	// seq is the entry that holds text, once shown.
	seq   int
	shown bool
}

func (p *prose) write(kind transcript.Kind, message *acp.MessageId, chunk string) {
	if chunk == "" {
		return
	}
	if kind != p.kind || message != nil && *message != p.message {
		p.end()
	}
	p.kind = kind
	if message != nil {
		p.message = *message
	}
	// A piece at a time, so that a huge chunk is not copied again for each entry.
	for chunk != "" {
		n := min(len(chunk), maxProse+1-p.text.Len())
		p.text.WriteString(chunk[:n])
		chunk = chunk[n:]
		if p.text.Len() > maxProse {
			head, rest := cut(p.text.String())
			p.show(head)
			p.text.Reset()
			p.text.WriteString(rest)
			p.shown = false
		}
	}
	p.show(p.text.String())
}

func (p *prose) show(text string) {
	entry := transcript.Entry{Seq: p.seq, Kind: p.kind, Text: text}
	if p.shown {
		p.session.Update(entry)
	} else if strings.TrimSpace(text) != "" {
		p.seq, p.shown = p.session.Append(entry), true
	}
}

func (p *prose) end() { *p = prose{session: p.session} }

var fenceLine = regexp.MustCompile("^ {0,12}(`{3,64}|~{3,64})([^`]*)$")

// cut splits Markdown in its second half, where that shows least: between blocks,
// or else lines, or else words. A code block that it splits is opened again.
func cut(text string) (head, rest string) {
	var block, line, offset int
	var fence string
	for l := range strings.Lines(text) {
		if offset += len(l); offset == len(text) {
			break // the last line may be unfinished
		}
		switch match := fenceLine.FindStringSubmatch(l); {
		case match == nil:
		case fence == "":
			fence = match[1]
		case strings.HasPrefix(match[1], fence) && strings.TrimSpace(match[2]) == "":
			fence = ""
		}
		if offset > len(text)/2 {
			line = offset
			if fence == "" && strings.TrimSpace(l) == "" {
				block = offset
			}
		}
	}
	if block > 0 {
		return text[:block], text[block:]
	}
	word := strings.LastIndexByte(text[:len(text)-1], ' ') + 1
	if word <= len(text)/2 {
		for word = len(text) - 1; word > len(text)-utf8.UTFMax && !utf8.RuneStart(text[word]); {
			word--
		}
	}
	at := cmp.Or(line, word)
	if fence != "" {
		fence += "\n"
	}
	return text[:at], fence + text[at:]
}
