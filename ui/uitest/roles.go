package uitest

import (
	"slices"
	"strings"
)

var ariaRoles = strings.Fields(`alert alertdialog application article banner blockquote button caption cell checkbox
	code columnheader combobox comment complementary contentinfo definition deletion dialog directory document emphasis
	feed figure form generic grid gridcell group heading image img insertion link list listbox listitem log main mark
	marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph
	presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox sectionfooter
	sectionheader separator slider spinbutton status strong subscript suggestion superscript switch tab table tablist
	tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)

// isRole keeps a misspelt role from passing for one that is absent. Chromium's
// own roles, as Page.Tree prints them, have capitals, and those of ARIA's modules
// a prefix.
func isRole(role string) bool {
	lower := strings.ToLower(role)
	if slices.Contains(ariaRoles, lower) {
		return role == lower
	}
	return role != lower || strings.HasPrefix(role, "doc-") || strings.HasPrefix(role, "graphics-")
}
