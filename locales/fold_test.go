package locales_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/interlock/interlock/locales"
)

func ExampleFold() {
	fmt.Println(strings.Contains(locales.Fold("Équateur"), locales.Fold("equa")))
	// Output: true
}

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Équateur": "equateur", "STRAẞE Straße": "strasse strasse", "Tromsø Łódź": "tromso lodz", "Œuvre Ǽ Þór": "oeuvre ae thor",
		"Đà Nẵng, Việt Nam, Phở": "da nang, viet nam, pho", "İstanbul Diyarbakır": "istanbul diyarbakir", "oﬃce Ĳssel": "office ijssel",
		"Ελλάδα ΟΔΌΣ οδός ΐ": "ελλαδα οδοσ οδοσ ι", "Орёл Йошкар Київ": "орел йошкар київ", "Côte\u00a0d’Ivoire": "cote d'ivoire",
		"ＡＢｃ\u3000１２／": "abc 12/", "ｶﾞｲﾄﾞ ﾊﾟﾝ": "ガイド パン", "שָׁלוֹם": "שלום", "مُحَمَّد": "محمد", "a\xffB": "a\ufffdb", "": "",
		strings.Repeat("É", 300): strings.Repeat("e", 300),
	} {
		for _, text := range []string{text, norm.NFD.String(text)} {
			if got := locales.Fold(text); got != want {
				t.Errorf("Fold(%+q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestFoldKeepsTheMarksThatSpellAWord(t *testing.T) {
	for _, text := range []string{"がっこう パン ヴ", "한국어 값", "ป่า ป้า น้ำ", "हिन्दी कुल", "தமிழ் கொடு", "বাংলা কোন", "ಕೋಟೆ", "မြန်မာ", "أحمد", "中文", "👍🏽"} {
		for _, typed := range []string{text, norm.NFD.String(text)} {
			if got := locales.Fold(typed); got != text {
				t.Errorf("Fold(%+q) = %q, want %q", typed, got, text)
			}
		}
	}
}

func TestEveryLetterFoldsAlikeHoweverItIsEncoded(t *testing.T) {
	for r := range rune(0x10000) {
		if !unicode.In(r, unicode.L, unicode.M) || unicode.Is(unicode.Han, r) {
			continue
		}
		want := locales.Fold(string(r))
		for _, text := range []string{norm.NFD.String(string(r)), norm.NFC.String(string(r)), string(unicode.ToLower(r)), want} {
			if got := locales.Fold(text); got != want {
				t.Errorf("%+q folds to %+q, but %+q to %+q", r, want, text, got)
			}
		}
	}
}

func TestFoldingIsStableAndBlindToEncoding(t *testing.T) {
	letters, random := strings.Split("a|Z| |é|Ệ|ß|ø|Ά|ς|Й|ё|и|и\u0301|か|が|パ|한|가|\u11ab|ก้|कि|\u0958|கொ|Ａ", "|"), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text string
		for range random.IntN(6) {
			text += letters[random.IntN(len(letters))]
		}
		want := locales.Fold(text)
		for _, same := range []string{norm.NFD.String(text), norm.NFC.String(text), want} {
			if got := locales.Fold(same); got != want {
				t.Fatalf("%+q folds to %+q, but %+q to %+q", text, want, same, got)
			}
		}
	}
}
