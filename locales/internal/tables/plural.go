package main

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

type ruleSet struct {
	Locales string `xml:"locales,attr"`
	Rules   []struct {
		Form string `xml:"count,attr"`
		Text string `xml:",chardata"`
	} `xml:"pluralRule"`
}

// readRules reads the CLDR file that this module's go-i18n was made from.
func readRules() ([]ruleSet, error) {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/nicksnyder/go-i18n/v2/internal/plural").Output()
	if err != nil {
		return nil, fmt.Errorf("finding go-i18n: %w", err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "codegen", "plurals.xml"))
	if err != nil {
		return nil, err
	}
	var file struct {
		Sets []ruleSet `xml:"plurals>pluralRules"`
	}
	err = xml.Unmarshal(data, &file)
	return file.Sets, err
}

func pluralTable() ([]byte, error) {
	sets, err := readRules()
	if err != nil {
		return nil, err
	}
	var src bytes.Buffer
	src.WriteString("// pluralRules is from CLDR's plurals.xml, © Unicode, Inc., under the Unicode-3.0 licence.\nvar pluralRules = []pluralRule{\n")
	for _, set := range sets {
		if len(set.Rules) == 1 {
			continue // only "other", which is what a language with no rule gets
		}
		fmt.Fprintf(&src, "{%q, []clause{\n", " "+strings.Join(tags(set), " ")+" ")
		for _, rule := range set.Rules {
			if rule.Form == "other" {
				continue
			}
			condition, _, _ := strings.Cut(rule.Text, "@") // samples follow
			for clause := range strings.SplitSeq(condition, " or ") {
				relations, err := relations(clause)
				if err != nil {
					return nil, err
				}
				fmt.Fprintf(&src, "{%q, []relation{%s}},\n", rule.Form, relations)
			}
		}
		src.WriteString("}},\n")
	}
	src.WriteString("}\n")
	return src.Bytes(), nil
}

// tags lists a set's languages, and the regions that inherit from one of its
// regions, as pt-AO does from pt-PT.
func tags(set ruleSet) (tags []string) {
	for locale := range strings.FieldsSeq(set.Locales) {
		tags = append(tags, strings.ToLower(strings.ReplaceAll(locale, "_", "-")))
		if locale == "en" {
			tags = append(tags, "art") // go-i18n gives artificial languages English's rule
		}
		base, _, regional := strings.Cut(locale, "_")
		for i := 0; regional && i < 26*26; i++ {
			tag := fmt.Sprintf("%s-%c%c", base, 'a'+i/26, 'a'+i%26)
			if language.Make(tag).Parent() == language.Make(locale) {
				tags = append(tags, tag)
			}
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

var relation = regexp.MustCompile(`^([nivfte])(?: % (\d+))? (!?=) ([\d.,]+)$`)

// relations turns "v = 0 and i % 10 = 2..4" into the elements of a Go literal.
func relations(clause string) (string, error) {
	var literals []string
	for text := range strings.SplitSeq(strings.TrimSpace(clause), " and ") {
		parts := relation.FindStringSubmatch(text)
		if parts == nil {
			return "", fmt.Errorf("package locales cannot evaluate %q", text)
		}
		var ranges string
		for bounds := range strings.SplitSeq(parts[4], ",") {
			low, high, _ := strings.Cut(bounds, "..")
			ranges += "{" + low + "," + cmp.Or(high, low) + "},"
		}
		literals = append(literals, fmt.Sprintf("{'%s', %s, %t, [][2]uint32{%s}}", parts[1], cmp.Or(parts[2], "0"), parts[3] == "=", ranges))
	}
	return strings.Join(literals, ","), nil
}
