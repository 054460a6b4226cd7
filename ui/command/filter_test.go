package command

import (
	"slices"
	"strconv"
	"testing"

	"github.com/interlock/interlock/locales"
)

func TestTheFilterIsBlindToAccents(t *testing.T) {
	var f filter
	f.index([]SelectOption{
		{Label: "Équateur"}, {Label: "Equatorial Guinea"}, {Detail: locales.Plain("Große Straße")}, {Value: "Việt Nam"}, {Label: "かき"}, {Label: "がき"},
	}, "en")
	// In this order, since each search narrows the one before it if it can.
	for _, c := range []struct {
		typed string
		want  []int
	}{
		{"equa", []int{0, 1}}, {"Équa", []int{0, 1}}, {"E\u0301quate", []int{0}}, {"ＥＱＵＡＴＯ", []int{1}},
		{"strasse", []int{2}}, {"viet", []int{3}}, {"か", []int{4}}, {"か\u3099", []int{5}},
	} {
		if f.search(c.typed); !slices.Equal(f.matches, c.want) {
			t.Errorf("%q matches %v, want %v", c.typed, f.matches, c.want)
		}
	}
}

func TestAWholeLabelComesFirst(t *testing.T) {
	var f filter
	f.index([]SelectOption{{Label: "Nigeria"}, {Label: "Sub-Nigeria"}, {Label: "Niger", Value: "nigerien"}}, "en")
	for _, c := range []struct {
		typed string
		want  []int
	}{{"nige", []int{0, 1, 2}}, {"niger", []int{2, 0, 1}}, {"nigeri", []int{0, 1, 2}}, {"sub n", []int{1}}} {
		if f.search(c.typed); !slices.Equal(f.matches, c.want) {
			t.Errorf("%q matches %v, want %v", c.typed, f.matches, c.want)
		}
	}
}

func BenchmarkFilter(b *testing.B) {
	for _, label := range []string{"Option ", "Équateur méridional ", "Настройка ", "选项列表", "オプションがき"} {
		options := make([]SelectOption, 100_000)
		for i := range options {
			options[i] = SelectOption{Label: label + strconv.Itoa(i), Value: strconv.Itoa(i)}
		}
		var f filter
		b.Run("index/"+label, func(b *testing.B) {
			for b.Loop() {
				f = filter{}
				f.index(options, "en")
			}
		})
		b.Run("search/"+label, func(b *testing.B) {
			for b.Loop() {
				f.search("98")
				f.search("76")
			}
		})
	}
}
