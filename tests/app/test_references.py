"""The program's figures and files against the Python packages that researchers would check them with."""

import csv
import itertools
import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import krippendorff
import numpy as np
import pympi
from sklearn import metrics
from statsmodels.stats import inter_rater

PROGRAM = sys.argv.pop(1)
RECORDINGS = ("one", "two")
LENGTH = 400


def random_rows(rng, people):
    """Synthetic marks in tenths of a second: shared events, seen with jitter, and gaps in what was watched."""
    for recording in RECORDINGS:
        events = [rng.randrange(20, LENGTH * 10 - 200) for _ in range(12)]
        for person in people:
            cut = rng.randrange(1500, 3000)
            yield recording, person, "watched", rng.randrange(30), cut, ""
            yield recording, person, "watched", cut + rng.choice([0, 3, 600]), LENGTH * 10, ""
            for event in events:
                start = event + rng.randrange(-15, 16)
                kind = rng.choices(["anomaly", "somewhere", None], [16, 1, 4])[0]
                if kind:
                    yield recording, person, kind, start, start + rng.randrange(1, 120), rng.choice("aab")


def binned(rows, people, size):
    """People by bins, worked out tenth by tenth."""
    width = -(-LENGTH * 10 // size) * size
    covered = {kind: np.zeros((len(people), 2 * width), bool) for kind in ("watched", "anomaly", "somewhere")}
    for recording, person, kind, start, end, _ in rows:
        exact = (row[3:5] for row in rows if row[:3] == (recording, person, "anomaly"))
        if kind == "somewhere" and any(first < end and start < last for first, last in exact):
            continue
        shift = RECORDINGS.index(recording) * width
        covered[kind][people.index(person), shift + start : shift + end] = True
    watched, anomaly, somewhere = (tenths.reshape(len(people), -1, size) for tenths in covered.values())
    normal = ((watched | anomaly).mean(2) >= 0.5) & ~somewhere.any(2)
    return np.where(anomaly.any(2), 1.0, np.where(normal, 0.0, np.nan))


def categories(rows, people):
    """People by seconds. Where someone's labels overlap, the earlier holds."""
    values = np.full((len(people), 2 * LENGTH), np.nan)
    for recording, person, kind, start, end, category in sorted(
        rows, key=lambda row: (row[3] // 10, -(-row[4] // 10), row[3], row[4]), reverse=True
    ):
        if kind == "anomaly":
            shift = RECORDINGS.index(recording) * LENGTH
            values[people.index(person), shift + start // 10 : shift - (-end // 10)] = ord(category)
    return values


class References(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in RECORDINGS:
            (self.folder / f"{name}.csv").write_text(f"time,text\n1,{name}\n{LENGTH},bye\n")

    def uproar(self, *arguments):
        done = subprocess.run([PROGRAM, *arguments, "--json"], cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def project_with(self, name, rows):
        self.uproar("add", name, *(f"{recording}.csv" for recording in RECORDINGS))
        with (self.folder / "labels.csv").open("w", newline="") as file:
            table = csv.writer(file)
            table.writerow(["recording", "assessor", "kind", "start", "end", "category"])
            table.writerows((*row[:3], row[3] / 10, row[4] / 10, row[5]) for row in rows)
        self.uproar("import", name, "labels.csv")

    def test_the_figures_match_krippendorff_and_statsmodels(self):
        for seed, size in enumerate([10, 10, 10, 5, 20, 30, 50, 70, 100, 10]):
            rng = random.Random(seed)
            people = [f"P{number}" for number in range(2 + seed % 6)]
            rows = list(random_rows(rng, people))
            self.project_with(project := f"{seed}.uproar", rows)
            found = self.uproar("agreement", project, "--bin", str(size / 10))
            values = binned(rows, people, size)

            self.assertAlmostEqual(found["alpha"], krippendorff.alpha(values, level_of_measurement="nominal"), 10)
            complete = values[:, ~np.isnan(values).any(0)].T
            self.assertAlmostEqual(
                found["fleiss"], inter_rater.fleiss_kappa(inter_rater.aggregate_raters(complete)[0]), 10
            )
            for pair, both in zip(found["cohen"], itertools.combinations(values, 2), strict=True):
                table = [[np.sum((both[0] == a) & (both[1] == b)) for b in (0, 1)] for a in (0, 1)]
                self.assertAlmostEqual(pair["kappa"], inter_rater.cohens_kappa(np.array(table)).kappa, 10)
            if size == 10:
                expected = krippendorff.alpha(categories(rows, people), level_of_measurement="nominal")
                self.assertAlmostEqual(found["category_alpha"], expected, 10)

            self.uproar(
                "export",
                project,
                "--format",
                "matrix",
                "--bin",
                str(size / 10),
                "--output",
                "matrix.csv",
                "--overwrite",
            )
            matrix = np.genfromtxt(self.folder / "matrix.csv", delimiter=",", skip_header=1)[:, 3:-1].T
            self.assertAlmostEqual(found["alpha"], krippendorff.alpha(matrix, level_of_measurement="nominal"), 10)

    def test_pympi_reads_our_elan_files(self):
        rows = list(random_rows(random.Random(1), ["Ann", "小波"]))
        self.project_with("study.uproar", rows)
        self.uproar("export", "study.uproar", "--format", "eaf", "--output", "elan")
        found = []
        for recording in RECORDINGS:
            document = pympi.Elan.Eaf(str(self.folder / "elan" / f"{recording}.eaf"), suppress_version_warning=True)
            for tier in document.get_tier_names():
                about = document.get_parameters_for_tier(tier)
                spans = sorted(document.get_annotation_data_for_tier(tier))
                self.assertTrue(all(a[1] <= b[0] for a, b in itertools.pairwise(spans)))
                who = (recording, about["ANNOTATOR"], about["LINGUISTIC_TYPE_REF"])
                found += [(*who, start // 100, end // 100, value) for start, end, value in spans]
        self.assertCountEqual(found, rows)

    def test_ranking_figures_match_scikit_learn(self):
        rng = np.random.default_rng(1)
        rows = ["recording,assessor,kind,start,end"]
        expected = {"heat curve": [], "elapsed time": []}
        for name in ("a", "b", "c"):
            marked = np.zeros(900, dtype=bool)
            times = [*rng.uniform(0, 900, 900), 899.5]
            for start in rng.integers(30, 700, 5):
                marked[start : start + 12] = True
                times += list(rng.uniform(start + 10, start + 25, 12))
                rows.append(f"{name},Ann,anomaly,{start},{start + 12}")
            rows.append(f"{name},Ann,watched,20,800")
            times = np.round(times, 3)
            (self.folder / f"{name}.csv").write_text("time,text\n" + "".join(f"{time},hi\n" for time in times))
            counts = np.bincount(times.astype(int))
            heat = np.array([counts[second + 8 : second + 23].sum() for second in range(900)])
            for detector, score in zip(expected, (heat, np.arange(900)), strict=True):
                pair = marked[20:800], score[20:800]
                expected[detector].append([metrics.roc_auc_score(*pair), metrics.average_precision_score(*pair)])
        (self.folder / "marks.csv").write_text("\n".join(rows))
        self.uproar("add", "ranked.uproar", "a.csv", "b.csv", "c.csv")
        self.uproar("import", "ranked.uproar", "marks.csv")
        found = {one["name"]: one for one in self.uproar("evaluate", "ranked.uproar")["detectors"]}
        for detector, figures in expected.items():
            ours = [found[detector]["auroc"], found[detector]["average_precision"]]
            np.testing.assert_allclose(ours, np.mean(figures, axis=0), atol=1e-6)

    def test_we_read_pympis_elan_files(self):
        document = pympi.Elan.Eaf()
        document.add_linked_file("file:///videos/two.mp4", mimetype="video/mp4")
        document.add_tier("moments", ann="Ann")
        document.add_annotation("moments", 62000, 75520, "price drop")
        document.to_file(str(self.folder / "theirs.eaf"))
        self.project_with("study.uproar", [])
        self.uproar("import", "study.uproar", "theirs.eaf", "--watched", "until-last")
        self.uproar("export", "study.uproar", "--format", "labels", "--output", "out.csv")
        self.assertEqual(
            (self.folder / "out.csv").read_text().splitlines()[1:],
            ["two,Ann,watched,0,75.52,,", "two,Ann,anomaly,62,75.52,price drop,"],
        )


if __name__ == "__main__":
    unittest.main()
