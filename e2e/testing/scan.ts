import jsQR from 'jsqr';

/** Reads the page's QR code from the screen's pixels, as a camera would. */
export async function scan({ page }) {
  const picture = await page.getByRole('img', { name: /^QR code/ }).screenshot();
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
      return { pixels: data.join(), width, height };
    },
    [...picture],
  );
  return jsQR(Uint8ClampedArray.from(pixels.split(',')), width, height).data;
}
