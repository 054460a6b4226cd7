// Package syntax finds the keywords, strings and comments in code. It returns only
// places and classes, so colour cannot change the text that it is put on.
package syntax

import (
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/interlock/interlock/transcript"
)

const (
	// MaxBytes is the most that is coloured in one go.
	MaxBytes = 16 << 10
	// patience is far above what MaxBytes of real code takes.
	patience = time.Second
	maxName  = 64
)

// lexing bounds the lexers at work, since one that is given up on runs to its next token.
var lexing = make(chan struct{}, 4)

// Span is a run of bytes of one class.
type Span struct {
	Bytes int
	Class transcript.Syntax
}

// Painter colours code until its time is up. Its zero value has no time.
type Painter struct {
	// Until is when it stops taking on more.
	Until time.Time
	// Late says that it has turned code down for that reason, and Stuck that a lexer
	// has outlasted its patience, after which it colours nothing.
	Late, Stuck bool

	name  string
	lexer chroma.Lexer
}

// Spans divides code in a language, which is a name or a file's name. Together they
// are as long as the code. It returns nil for code that stays plain.
func (p *Painter) Spans(language, code string) []Span {
	if p.Stuck || language == "" || len(language) > maxName || len(code) > MaxBytes || !utf8.ValidString(code) {
		return nil
	}
	if !time.Now().Before(p.Until) {
		p.Late = true
		return nil
	}
	if language != p.name {
		p.name, p.lexer = language, lexers.Get(language)
	}
	if p.lexer == nil {
		return nil
	}
	lexer, ends, done := p.lexer, time.Now().Add(patience), make(chan []Span, 1)
	timeout := time.After(patience)
	select {
	case lexing <- struct{}{}:
		go func() {
			defer func() { <-lexing }()
			done <- lex(lexer, code, ends)
		}()
		select {
		case spans := <-done:
			p.Stuck = time.Now().After(ends)
			return spans
		case <-timeout:
		}
	case <-timeout:
	}
	p.Stuck = true
	return nil
}

func lex(lexer chroma.Lexer, code string, ends time.Time) (spans []Span) {
	defer func() { _ = recover() }() // chroma's iterators report errors by panicking
	// Many rules end at a line break.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return nil
	}
	var found []Span
	for code != "" {
		token := next()
		text := token.Value[:min(len(token.Value), len(code))]
		if token == chroma.EOF || !strings.HasPrefix(code, text) || time.Now().After(ends) {
			return extend(found, Span{len(code), transcript.Plain})
		}
		found, code = extend(found, Span{len(text), classOf(token.Type)}), code[len(text):]
	}
	return found
}

func extend(spans []Span, next Span) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].Class == next.Class {
		spans[last].Bytes += next.Bytes
	} else if next.Bytes > 0 {
		spans = append(spans, next)
	}
	return spans
}

func classOf(t chroma.TokenType) transcript.Syntax {
	switch {
	case t == chroma.KeywordType, t == chroma.NameClass, t == chroma.NameAttribute, t.InSubCategory(chroma.NameBuiltin):
		return transcript.TypeName
	case t.InCategory(chroma.Keyword), t == chroma.OperatorWord, t == chroma.CommentPreproc, t == chroma.GenericHeading:
		return transcript.Keyword
	case t.InSubCategory(chroma.LiteralString), t == chroma.CommentPreprocFile, t == chroma.GenericInserted:
		return transcript.Quoted
	case t.InSubCategory(chroma.LiteralNumber), t == chroma.NameConstant, t == chroma.GenericDeleted:
		return transcript.Constant
	case t.InCategory(chroma.Comment), t == chroma.GenericSubheading:
		return transcript.Comment
	case t.InSubCategory(chroma.NameFunction), t == chroma.NameTag, t == chroma.NameDecorator:
		return transcript.Function
	}
	return transcript.Plain
}

// Language returns what to call the language of a file.
func Language(file string) string { return path.Base("/" + file) }
