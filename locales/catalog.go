package locales

import "errors"

// English is the language that every look-up falls back to.
const English = "en"

// Catalog holds messages by language tag, then by id. A message may contain
// placeholders, written {{.Name}}. A plural message has its "other" form under
// its id, and the rest under id#zero, id#one, id#two, id#few and id#many.
type Catalog map[string]map[string]string

// Locale is what a component needs to choose its words. The zero value is
// English.
type Locale struct {
	// Lang is a BCP 47 tag. "zh-Hans-CN" finds messages under that tag, then
	// "zh-Hans", then "zh", then English.
	Lang string
	// Overrides replaces any bundle's messages, or adds a language.
	Overrides Catalog
}

// Messages is a Catalog seen from one Locale.
type Messages struct {
	catalog Catalog
	locale  Locale
}

// In returns the catalog's messages for a locale.
func (c Catalog) In(locale Locale) Messages {
	return Messages{catalog: c, locale: locale}
}

// Get returns a message with its placeholders filled from name, value pairs.
// For an id that English lacks too it returns the id, so that the slip shows.
func (m Messages) Get(id string, pairs ...string) string {
	if message, ok := m.Lookup(id, pairs...); ok {
		return message
	}
	return id
}

// Lookup is Get for a message that may not exist, such as one named by data.
func (m Messages) Lookup(id string, pairs ...string) (message string, ok bool) {
	for lang := range fallbacks(m.locale.Lang) {
		for _, catalog := range [...]Catalog{m.locale.Overrides, m.catalog} {
			if message := catalog[lang][id]; message != "" {
				return fill(message, pairs), true
			}
		}
	}
	return "", false
}

// Text returns a message in all of the catalog's languages, with its
// placeholders filled from name, value pairs.
func (c Catalog) Text(id string, pairs ...string) Text {
	return c.In(Locale{}).Text(id, pairs...)
}

// Text is like [Catalog.Text], with the locale's overrides applied.
func (m Messages) Text(id string, pairs ...string) Text {
	return m.inEachLanguage(func(m Messages) string { return m.Get(id, pairs...) })
}

func (m Messages) inEachLanguage(say func(Messages) string) Text {
	text := make(Text, len(m.catalog))
	for _, catalog := range [...]Catalog{m.locale.Overrides, m.catalog} {
		for m.locale.Lang = range catalog {
			text[m.locale.Lang] = say(m)
		}
	}
	return text
}

// ErrMaybeDone marks an error after which the change may have been made all the same:
// the reply was lost, or only saving it failed. Wrap it, or match it in an Is method.
var ErrMaybeDone = errors.New("it may have been done")

// Failure is Get for a message that says that nothing was done, with err as its
// {{.Cause}}. For [ErrMaybeDone] that would be untrue, so the cause stands alone.
func (m Messages) Failure(id string, err error) string {
	if err == nil || errors.Is(err, ErrMaybeDone) {
		return m.Error(err)
	}
	return m.Get(id, "Cause", m.Error(err))
}

// Error returns what to show for err in the locale's language, or "" for nil.
func (m Messages) Error(err error) string { return TextOf(err).In(m.locale.Lang) }
