package uitest

import (
	"fmt"
	"strings"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// Violation is a rule of axe-core that the page breaks.
type Violation struct {
	// Rule is axe-core's id, such as "color-contrast".
	Rule string
	Help string
	// Elements holds each offender's HTML, and what is wrong with it.
	Elements []string
}

const runAxe = `async (...skip) => {
	const rules = Object.fromEntries(skip.map(id => [id, {enabled: false}]));
	const {violations} = await axe.run(document, {rules, iframes: false, preload: false, resultTypes: ["violations"]});
	return violations.map(v => ({rule: v.id, help: v.help, elements: v.nodes.map(n => n.html + "\n" + n.failureSummary)}));
}`

// Violations runs axe-core's default rules, but for those in skip, over the page
// without its frames. A spec's page is only a part of one, so there the rules
// about a whole page's landmarks and headings are left out.
//
// axe-core comes from UITEST_AXE, or from a node_modules folder at or above the
// package. Failing those, npm installs it once into the user's cache folder.
func (p *Page) Violations(skip ...string) (violations []Violation) {
	p.t.Helper()
	if !p.Eval(`"axe" in window`).Bool() {
		source, err := axeSource()
		p.must("find axe-core", err)
		_, err = p.tab.Query(driver.Query{Script: "() => {" + source + "\n}"})
		p.must("load axe-core", err)
	}
	if p.stage != nil {
		skip = append([]string{"region", "landmark-one-main", "page-has-heading-one", "bypass"}, skip...)
	}
	args := make([]any, len(skip))
	for i, rule := range skip {
		args[i] = rule
	}
	p.Eval(helper("animationsEnded")) // text that is fading in has little contrast
	p.Eval(runAxe, args...).Decode(&violations)
	return violations
}

// ExpectAccessible fails the test for each of the page's [Page.Violations].
func (p *Page) ExpectAccessible(skip ...string) {
	p.t.Helper()
	for _, v := range p.Violations(skip...) {
		p.t.Error(fmt.Sprintf("axe-core, %s: %s\n", v.Rule, v.Help) + strings.Join(v.Elements, "\n"))
	}
}
