package action

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rules_jsld/toolchain/object"
)

func TestPackageLeavesOutWhatExportsCannotReach(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/exports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	b := newBazel(t, 0)
	var all []string
	for _, file := range archive.Files {
		b.write("pkg/"+file.Name, string(file.Data))
		all = append(all, file.Name)
	}
	slices.Sort(all)
	reached := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return strings.Contains(name, "unreached") })
	for flag, want := range map[string][]string{"--all-files=false": reached, "--all-files=true": all} {
		b.run(nil, "compile", "--out=pkg.jso", "--src=pkg", "--package=pkg", `--define=process.env.NODE_ENV="production"`, flag)
		members, err := object.ReadArchive("pkg.jso", []byte(b.read("pkg.jso")))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, member := range members {
			got = append(got, member.Path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s compiled\n%q, want\n%q", flag, got, want)
		}
	}
}
