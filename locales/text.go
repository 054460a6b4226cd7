package locales

import (
	"errors"
	"strings"
)

// Text is one message in several languages, by tag. It lets a backend describe
// something without knowing who will read it, and lets what is already on
// screen follow a change of language.
type Text map[string]string

// Plain returns a Text that reads the same in every language.
func Plain(s string) Text { return Text{English: s} }

// In returns the text in the language nearest to lang.
func (t Text) In(lang string) string {
	for tag := range fallbacks(lang) {
		if s := t[tag]; s != "" {
			return s
		}
	}
	return ""
}

// Join runs sentences together in each language. It is nil if they all are.
func Join(sentences ...Text) (joined Text) {
	for _, sentence := range sentences {
		for lang := range sentence {
			if joined == nil {
				joined = Text{}
			}
			joined[lang] = ""
		}
	}
	for lang := range joined {
		for _, sentence := range sentences {
			space := " "
			if strings.HasSuffix(joined[lang], "。") || strings.HasSuffix(joined[lang], "：") {
				space = ""
			}
			joined[lang] = strings.TrimSpace(joined[lang] + space + sentence.In(lang))
		}
	}
	return joined
}

// Err returns the text as an error that [TextOf] can translate.
func (t Text) Err() error { return &textError{t} }

type textError struct{ text Text }

func (e *textError) Error() string { return e.text.In(English) }
func (e *textError) Text() Text    { return e.text }

// TextOf returns what to show a person for err: the Text of the first error in
// its chain that has a Text method, or else its message. It is nil for nil.
func TextOf(err error) Text {
	if err == nil {
		return nil
	}
	type translatedError interface {
		error
		Text() Text
	}
	if translated, ok := errors.AsType[translatedError](err); ok {
		return translated.Text()
	}
	return Plain(err.Error())
}
