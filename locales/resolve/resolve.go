package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/interlock/interlock/locales"
)

// Catalog loads every TOML file at the top of dir, such as en.toml or
// active.zh.toml, and gives each language all of English's messages, falling
// back where one is not translated. An untranslated plural message is left out
// instead, so that a look-up finds it in English and uses English's rule.
//
// It passes over translate.*.toml, which is goi18n's work in progress. An error
// names the file, and the line or message.
func Catalog(dir fs.FS) (locales.Catalog, error) {
	files, err := load(dir)
	if err != nil {
		return nil, err
	}
	catalog := locales.Catalog{}
	for lang, f := range files {
		catalog[lang] = map[string]string{}
		for _, source := range files[locales.English].Messages {
			translated := forms(f.message(source.ID))
			if len(translated) == 0 && !plural(source) {
				translated = forms(source)
			}
			put(catalog[lang], source.ID, translated)
		}
	}
	return catalog, nil
}

// Overrides is Catalog for files that replace other packages' messages. They need no
// English, and each language gets only the messages that it has.
func Overrides(dir fs.FS) (locales.Catalog, error) {
	files, err := read(dir)
	catalog := locales.Catalog{}
	for _, lang := range slices.Sorted(maps.Keys(files)) {
		f := files[lang]
		f.Messages = slices.DeleteFunc(f.Messages, func(m *i18n.Message) bool { return len(forms(m)) == 0 })
		err, catalog[lang] = cmp.Or(err, f.check(f)), map[string]string{}
		for _, m := range f.Messages {
			put(catalog[lang], m.ID, forms(m))
		}
	}
	return catalog, err
}

func put(table map[string]string, id string, texts map[string]string) {
	for form, text := range texts {
		table[strings.TrimSuffix(id+"#"+form, "#"+other)] = text
	}
}

// Missing lists the messages that English has and another language in dir
// lacks, as "zh.toml: some.id". Use it in a test to keep languages complete.
func Missing(dir fs.FS) ([]string, error) {
	files, err := load(dir)
	if err != nil {
		return nil, err
	}
	var missing []string
	for _, f := range files {
		for _, source := range files[locales.English].Messages {
			if len(forms(f.message(source.ID))) == 0 {
				missing = append(missing, f.Path+": "+source.ID)
			}
		}
	}
	slices.Sort(missing)
	return missing, nil
}

type file struct {
	*i18n.MessageFile
	source string
}

// read parses the files in dir, by language.
func read(dir fs.FS) (map[string]file, error) {
	entries, err := fs.ReadDir(dir, ".")
	if err != nil {
		return nil, err
	}
	files := map[string]file{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !strings.HasSuffix(name, ".toml") || strings.HasPrefix(name, "translate.") || strings.HasPrefix(name, ".") {
			continue
		}
		f, err := parse(dir, entry.Name())
		if err != nil {
			return nil, err
		}
		lang := f.Tag.String()
		if first, taken := files[lang]; taken {
			return nil, fmt.Errorf("%s and %s both hold language %s: keep one", first.Path, f.Path, lang)
		}
		files[lang] = f
	}
	return files, nil
}

// load is read, with each file checked against English.
func load(dir fs.FS) (map[string]file, error) {
	files, err := read(dir)
	if err != nil {
		return nil, err
	}
	english, ok := files[locales.English]
	if !ok {
		return nil, errors.New("no en.toml: every other language falls back to English")
	}
	// English comes first, since a fault in it would be blamed on each translation.
	for _, lang := range append([]string{locales.English}, slices.Sorted(maps.Keys(files))...) {
		if err := files[lang].check(english); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func parse(dir fs.FS, name string) (file, error) {
	data, err := fs.ReadFile(dir, name)
	if err != nil {
		return file{}, err
	}
	parsed, err := i18n.ParseMessageFileBytes(data, strings.ToLower(name), map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return file{}, fmt.Errorf("%s:%d: %s", name, syntax.Position.Line, syntax.Message)
	} else if err != nil {
		return file{}, fmt.Errorf("%s: %w", name, err)
	}
	if parsed.Tag == language.Und {
		return file{}, fmt.Errorf("%s: the name must end in a language tag, as in fr.toml", name)
	}
	parsed.Path = name
	for _, m := range parsed.Messages {
		for _, text := range fields(m) {
			*text = normalize(*text, cmp.Or(m.LeftDelim, "{{"), cmp.Or(m.RightDelim, "}}"))
		}
	}
	return file{parsed, string(data)}, nil
}

// normalize writes each placeholder as {{.Name}}, however text/template lets it be spelled.
func normalize(text, left, right string) string {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); !strings.Contains(text, left) {
		return text
	}
	left, right = regexp.QuoteMeta(left), regexp.QuoteMeta(right)
	spelled := regexp.MustCompile(`(?:\s*` + left + `-\s|` + left + `)\s*\.(\w+)\s*(?:\s-` + right + `\s*|` + right + `)`)
	return spelled.ReplaceAllString(text, "{{.$1}}")
}

func (f file) message(id string) *i18n.Message {
	if i := slices.IndexFunc(f.Messages, func(m *i18n.Message) bool { return m.ID == id }); i >= 0 {
		return f.Messages[i]
	}
	return nil
}
