package action

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_jsld/toolchain/diag"
)

// runTree copies sources into one folder, with their packages in node_modules where Node would
// find them. It makes no symbolic link, since Bazel cannot store a folder whose links form a cycle.
func runTree(ctx context.Context, c *call) diag.List {
	manifests := c.flags.StringArray("target-manifest", nil, "A manifest.")
	srcs := c.flags.StringArray("src", nil, "A file or folder.")
	mounts := c.flags.StringArray("mount", nil, "Where an unpacked package stands.")
	unpacked := c.flags.StringArray("unpacked", nil, "The folder for each --mount.")
	if err := c.parse(); err != nil {
		return failure(err)
	}
	if len(*mounts) != len(*unpacked) {
		return failure(errors.New("give one --unpacked for each --mount"))
	}
	targets, err := mapParallel(ctx, *manifests, func(execPath string) (*target, error) { return c.readTarget(execPath, "") })
	if err != nil {
		return failure(err)
	}
	files, err := c.sources(slices.DeleteFunc(*srcs, func(src string) bool { return slices.Contains(*unpacked, src) })...)
	for i, mount := range *mounts {
		err = cmp.Or(err, files.add((*unpacked)[i], mount))
	}
	for _, t := range targets {
		for file, text := range t.Configs {
			files.files[file] = source{contents: []byte(text)}
		}
	}
	if err := cmp.Or(err, nameTargets(targets, files.read), connect(targets)); err != nil {
		return failure(err)
	}
	places, err := install(targets)
	if err != nil {
		return failure(err)
	}
	places["."] = "."
	contents := packageContents(files.paths(), targets, places)
	_, err = mapParallel(ctx, slices.Collect(maps.Keys(places)), func(place string) (struct{}, error) {
		return struct{}{}, files.copyTo(contents[places[place]], places[place], path.Join(c.out, place))
	})
	return failure(err)
}

// maxNesting stops versions that depend on each other from nesting for ever.
const maxNesting = 16

// install returns the logical folder of the package to copy to each place. A package goes at the top
// if its name is free there, and otherwise beside its importer.
func install(targets []*target) (map[string]string, error) {
	type importer struct {
		place  string
		target *target
	}
	var queue []importer
	for _, t := range targets {
		if t.strict() {
			queue = append(queue, importer{t.Folder, t})
		}
	}
	// Outer folders go first, so that no later copy hides one that an inner folder has settled on.
	slices.SortStableFunc(queue, func(a, b importer) int { return len(a.place) - len(b.place) })
	places := map[string]string{}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, name := range slices.Sorted(maps.Keys(from.target.Packages)) {
			folder, place := from.target.Packages[name], path.Join("node_modules", name)
			if seen, found := lookUp(places, from.place, name); seen == folder {
				continue
			} else if found {
				place = path.Join(from.place, place)
			}
			if places[place] != "" || strings.Count(place, "node_modules/") > maxNesting {
				return nil, diag.Errorf(diag.Location{}, "one folder cannot hold all the versions of %q that %s and other targets need", name, from.target.Label).
					WithHint("Give those targets a js_source_tree each, or make them use one version.")
			}
			places[place] = folder
			for _, t := range targets {
				if rest, within := strings.CutPrefix(t.Folder+"/", folder+"/"); t.Mount == folder {
					queue = append(queue, importer{place, t})
				} else if within && t.strict() {
					queue = append(queue, importer{path.Join(place, rest), t})
				}
			}
		}
	}
	return places, nil
}

// lookUp returns the package that Node would find from a folder.
func lookUp(places map[string]string, from, name string) (string, bool) {
	for {
		if folder, found := places[path.Join(from, "node_modules", name)]; found || from == "." {
			return folder, found
		}
		from = path.Dir(from)
	}
}

// packageContents sorts files into the folders that are to be copied. A file of an npm package
// belongs to that package alone, and any other to each such folder above it.
func packageContents(files []string, targets []*target, places map[string]string) map[string][]string {
	mounts, wanted := map[string]bool{}, map[string]bool{}
	for _, t := range targets {
		mounts[t.Mount] = true
	}
	for _, folder := range places {
		wanted[folder] = true
	}
	contents := map[string][]string{}
	for _, file := range files {
		for folder := file; folder != "." && !mounts[folder]; {
			if folder = path.Dir(folder); wanted[folder] {
				contents[folder] = append(contents[folder], file)
			}
		}
	}
	return contents
}
