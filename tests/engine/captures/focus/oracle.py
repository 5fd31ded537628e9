"""The 24 focus measures written straight from their definitions: float64, whole image, slow."""

import numpy as np
import pywt
from scipy import ndimage


def mean(values):
    return values.mean() if values.size else 0.0


def correlate(image, kernel):
    return ndimage.correlate(image, np.array(kernel, float), mode="nearest")


def gaussian_derivatives(image):
    x = np.arange(-7, 8)
    bell = np.exp(-(x**2) / (2 * 2.8**2))
    slope = x * bell / np.abs(np.outer(bell, x * bell)).sum()
    return [
        ndimage.correlate1d(
            ndimage.correlate1d(image, slope, axis, mode="nearest"), bell, 1 - axis, mode="nearest"
        )
        for axis in (1, 0)
    ]


def gaussian_energy(grey):
    rx, ry = gaussian_derivatives(grey.astype(float))
    return mean(rx**2 + ry**2)


def wavelet_bands(image):
    def rebuilt(low, details, like):
        return pywt.idwt2((low, details), "db6", "symmetric")[: like.shape[0], : like.shape[1]]

    nothing = (None, None, None)
    low1, (h, v, d) = pywt.dwt2(image, "db6", "symmetric")
    low2, _ = pywt.dwt2(low1, "db6", "symmetric")
    low3, _ = pywt.dwt2(low2, "db6", "symmetric")
    alone = (h, None, None), (None, v, None), (None, None, d)
    return [rebuilt(None, details, image) for details in alone], [
        rebuilt(low1, nothing, image),
        rebuilt(rebuilt(low2, nothing, low1), nothing, image),
        rebuilt(rebuilt(rebuilt(low3, nothing, low2), nothing, low1), nothing, image),
    ]


def curvature_kernels():
    y, x = np.mgrid[-1:2, -1:2].reshape(2, 9)
    fit = np.linalg.pinv(np.column_stack([x, y, x**2, y**2, np.ones(9)]))
    return fit[:4].reshape(4, 3, 3)


def all_measures(grey, threshold=0):
    image = grey.astype(float)
    dx, dy = np.diff(image, axis=1), np.diff(image, axis=0)
    step = np.maximum(abs(dx[:-1]), abs(dy[:, :-1]))
    bx, by = image[:-2, 2:] - image[:-2, :-2], image[2:, :-2] - image[:-2, :-2]
    rx, ry = gaussian_derivatives(image)
    sobel = sum(ndimage.sobel(image, axis, mode="nearest") ** 2 for axis in (0, 1))
    laplacian = correlate(image, [[1, 4, 1], [4, -20, 4], [1, 4, 1]]) / 6
    second = np.array([[-1, 2, -1]])
    straight = mean(abs(correlate(image, second)) + abs(correlate(image, second.T)))
    slanted = np.diag(second[0])
    diagonal = mean(abs(correlate(image, slanted)) + abs(correlate(image, slanted[::-1])))
    details, approximations = wavelet_bands(image)
    brightness = mean(sum(abs(band) for band in approximations))
    local_mean, local_square = (
        ndimage.uniform_filter(power, 15, mode="reflect") for power in (image, image**2)
    )
    shares = np.bincount(grey.ravel()) / grey.size
    shares = shares[shares > 0]
    around = ndimage.uniform_filter(image, 15, mode="nearest")
    with np.errstate(all="ignore"):
        contrast = np.where(image == 0, 1, np.maximum(around / image, image / around))
    rows = np.arange(len(image))
    near, far = (image[np.where(rows + lag < len(image), rows + lag, rows)] for lag in (1, 2))
    return {
        "GRA1": mean(rx**2 + ry**2),
        "GRA2": mean(dx**2) + mean(dy**2),
        "GRA3": mean(step[step > threshold]),
        "GRA4": mean(np.where(abs(dx) < threshold, 0, dx**2)),
        "GRA6": mean(sobel),
        "GRA7": sobel.var(),
        "LAP1": mean(laplacian**2),
        "LAP2": straight,
        "LAP3": straight + diagonal / np.sqrt(2),
        "LAP4": laplacian.var(),
        "WAV1": mean(sum(abs(band) for band in details)),
        "WAV2": sum(abs(band).var() for band in details),
        "WAV3": mean(sum(band**2 for band in details)) / brightness if brightness else 0.0,
        "STA3": image.std(),
        "STA4": ((local_square - local_mean**2) * 225 / 224).var(),
        "STA5": image.var() / image.mean() if image.any() else 0.0,
        "STA7": -(shares * np.log2(shares)).sum(),
        "STA8": image.max() - image.min(),
        "MIS2": mean(np.maximum(abs(bx), abs(by)) ** 2),
        "MIS4": mean(sum(abs(correlate(image, kernel)) for kernel in curvature_kernels())),
        "MIS5": mean(contrast),
        "MIS7": mean(np.maximum(np.maximum(abs(rx), abs(ry)), (abs(rx) + abs(ry)) / np.sqrt(2))),
        "MIS8": mean(np.sqrt(dx[:-1] ** 2 + dy[:, :-1] ** 2)),
        "MIS9": mean(image * (near - far)),
    }
