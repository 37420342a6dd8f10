"""`mil` against scikit-learn, and `bags` against NumPy and PyTorch. The bags, videos and weights are synthetic."""

import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from sklearn import metrics
from torch.nn import functional

PROGRAM = sys.argv.pop(1)


class Bags(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def uproar(self, *arguments):
        done = subprocess.run(
            [PROGRAM, *arguments, "--json"], capture_output=True, text=True, cwd=self.folder, check=False
        )
        if done.returncode != 0:
            raise RuntimeError(done.stderr + done.stdout)
        return json.loads(done.stdout)

    def plant(self):
        """Gives the bags, and the frames' labels of those from 24 on, which are for testing."""
        rng = np.random.default_rng(9)
        bags, rows, labels = rng.normal(size=(54, 32, 6)), [], []
        for index, bag in enumerate(bags):
            frames, first = rng.integers(20, 900), rng.integers(24)
            edges = [first * frames // 32 + 1, (first + 8) * frames // 32] if index % 2 else []
            bag[first : first + 8] += 1.5 * (index % 2)
            rows.append([index, "test" if index >= 24 else "train", index % 2, frames, " ".join(map(str, edges))])
            labels.append(np.array([bool(edges) and edges[0] <= frame + 1 <= edges[1] for frame in range(frames)]))
        with (self.folder / "index.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["video", "split", "anomalous", "frames", "intervals"], *rows])
        np.save(self.folder / "bags.npy", bags.astype(np.float16))
        return bags, labels[24:]

    def test_every_model_learns_and_its_figures_are_scikit_learns(self):
        _, labels = self.plant()
        for model in ("context", "encoder-decoder", "perceptron", "rtfm"):
            with self.subTest(model):
                result = self.uproar("mil", "bags.npy", "index.csv", "--model", model)
                scores = [
                    np.array(bag)[np.arange(len(own)) * 32 // len(own)]
                    for bag, own in zip(result["scores"], labels, strict=True)
                ]
                truth, flat = np.concatenate(labels), np.concatenate(scores)
                self.assertGreater(result["auc"], 0.75)
                self.assertAlmostEqual(result["auc"], metrics.roc_auc_score(truth, flat), delta=2e-3)
                alone = metrics.roc_auc_score(np.concatenate(labels[1::2]), np.concatenate(scores[1::2]))
                self.assertAlmostEqual(result["auc_anomalous"], alone, delta=2e-3)
                self.assertAlmostEqual(result["false_alarm_rate"], np.mean(np.concatenate(scores[::2]) > 0.5), 5)
                self.assertAlmostEqual(result["recall"], metrics.recall_score(truth, flat > 0.5), 5)
                self.assertAlmostEqual(np.trapezoid(result["roc"], dx=0.01), result["auc"], delta=0.01)

    def test_neither_the_layout_nor_the_other_test_bags_change_a_score(self):
        bags, _ = self.plant()
        before = self.uproar("mil", "bags.npy", "index.csv", "--model", "perceptron")
        bags[25:] = 1000
        np.save(self.folder / "bags.npy", np.asfortranarray(bags.astype(np.float16).astype(np.float64).repeat(2, 1)))
        lines = (self.folder / "index.csv").read_text().upper().replace(",", ";").splitlines()
        lines[26:] = [";test;;;"] * 29
        (self.folder / "index.csv").write_text("My bags\n\n" + "\n".join(lines))
        after = self.uproar("mil", "bags.npy", "index.csv", "--model", "perceptron")
        self.assertEqual(
            (after["scores"][0], after["steps"], after["auc"]), (before["scores"][0], before["steps"], None)
        )

    def test_bad_files_are_named_with_their_fault(self):
        bags, _ = self.plant()
        for array, cause in (
            (bags[:9], "9 bags"),
            (bags[0], "by instances"),
            (bags.astype(int), "floats"),
            (bags * np.nan, "not finite"),
        ):
            np.save(self.folder / "bad.npy", array)
            self.assertRaisesRegex(RuntimeError, cause, self.uproar, "mil", "bad.npy", "index.csv")
        (self.folder / "bad.npy").write_bytes((self.folder / "bags.npy").read_bytes()[:-1])
        self.assertRaisesRegex(RuntimeError, "cut short", self.uproar, "mil", "bad.npy", "index.csv")
        (self.folder / "bad.csv").write_text("split,anomalous\ntrain,1\nval,0\n")
        self.assertRaisesRegex(RuntimeError, "line 3", self.uproar, "mil", "bags.npy", "bad.csv")

    def film(self, name, source):
        (path := self.folder / "videos" / name).parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([*f"ffmpeg -v error -f lavfi -i {source} -pix_fmt yuv420p -crf 5".split(), path], check=True)
        return path

    def test_a_folder_becomes_bags(self):
        self.film("Abnormal/a.mp4", "testsrc2=s=160x90:r=25:d=40")
        self.film("Testing_Normal_Videos/b.mp4", "color=s=160x90:r=10:d=5")
        self.uproar("bags", "videos", "--output", "out")
        features = np.load(self.folder / "out/features.npy")
        self.assertEqual(features.shape, (2, 32, 400))
        self.assertGreater(features[0].std(0).sum(), 10 * features[1].std(0).sum())
        self.assertEqual(
            (self.folder / "out/index.csv").read_text().splitlines()[1:],
            ["Abnormal/a.mp4,train,1,1000,", "Testing_Normal_Videos/b.mp4,test,0,50,"],
        )
        self.assertRaisesRegex(RuntimeError, "--overwrite", self.uproar, "bags", "videos", "--output", "out")
        (self.folder / "mine.csv").write_text("video,split,anomalous\nb.mp4,train,1\na.mp4,train,0\n")
        self.uproar("bags", "videos", "--output", "out", "--index", "mine.csv", "--overwrite")
        np.testing.assert_array_equal(np.load(self.folder / "out/features.npy"), features[::-1])
        self.assertEqual(sorted(path.name for path in (self.folder / "out").iterdir()), ["features.npy", "index.csv"])

    def test_no_video_is_left_out_unsaid(self):
        self.film("not_normal/a.mkv", "color=s=160x90:r=10:d=3")
        video = self.film("not_normal/a.mp4", "testsrc2=s=160x90:r=10:d=3")
        (self.folder / "videos/NormalTwin.mp4").write_bytes(video.read_bytes())
        (self.folder / "videos/bad.mp4").write_text("short")
        made = self.uproar("bags", "videos", "--output", "out")
        self.assertEqual((made["bags"], made["anomalous"]), (3, 2))
        self.assertRegex(" ".join(made["warnings"]), "bad.mp4.*the same video")

    def test_c3d_is_pytorchs(self):
        torch.manual_seed(9)
        path = self.film("a.mp4", "testsrc2=s=342x256:r=30:d=1.1")
        middle = "format=rgb24,crop=224:224,scale=112:112:flags=area"
        command = ["ffmpeg", "-v", "error", "-i", path, "-vf", middle, "-f", "rawvideo", "-"]
        pixels = torch.frombuffer(bytearray(subprocess.check_output(command)), dtype=torch.uint8).view(-1, 112, 112, 3)
        x = (pixels[:32] - torch.tensor([104.0, 117, 128])).view(2, 16, 112, 112, 3).permute(0, 4, 1, 2, 3)
        weights = {}

        def layer(name, *shape):
            weights[f"backbone.{name}.weight"] = (torch.randn(shape) * (2 / np.prod(shape[1:])) ** 0.5).half()
            weights[f"backbone.{name}.bias"] = torch.randn(shape[0]).half()
            return weights[f"backbone.{name}.weight"].float(), weights[f"backbone.{name}.bias"].float()

        for name, channels in zip(
            ("1a", "2a", "3a", "3b", "4a", "4b", "5a", "5b"), (64, 128, 256, 256, 512, 512, 512, 512), strict=True
        ):
            x = functional.conv3d(x, *layer(f"conv{name}.conv", channels, x.shape[1], 3, 3, 3), padding=1).relu()
            if name not in ("3a", "4a", "5a"):
                x = functional.max_pool3d(x, (1 if name == "1a" else 2, 2, 2), padding=(0, 1, 1) if name == "5b" else 0)
        expected = functional.normalize(functional.linear(x.flatten(1), *layer("fc6", 4096, 8192)).relu()).numpy()
        torch.save({"state_dict": weights}, self.folder / "c3d.pth")
        self.uproar("bags", "videos", "--output", "out", "--backbone", "c3d", "--weights", "c3d.pth")
        bag = np.load(self.folder / "out/features.npy")[0]
        gaps = np.linalg.norm(bag[[0, 31]] - expected, axis=1)
        self.assertLess(gaps.max(), np.linalg.norm(expected[0] - expected[1]) / 3)


if __name__ == "__main__":
    unittest.main()
