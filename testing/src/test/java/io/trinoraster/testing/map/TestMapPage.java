package io.trinoraster.testing.map;

import io.trinoraster.local.client.Sql;
import io.trinoraster.map.MapSettings;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.MapClient;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;

import static org.assertj.core.api.Assertions.assertThat;

final class TestMapPage
{
    private static final String DRAWN = "document.querySelector('#loading').hidden && document.querySelector('.leaflet-tile-loaded')";
    private static final String MARKUP = "<img src=x id=injected>";

    @Test
    void testVisit()
    {
        Path chromium = Prerequisites.program("chromium");
        Path chromedriver = Prerequisites.program("chromedriver");
        try (Sql sql = TestServer.shared().newSchema();
                MapClient map = new MapClient(sql, MapSettings.DEFAULT);
                Browser browser = new Browser(chromium, chromedriver)) {
            sql.execute(
                    """
                    CREATE TABLE months AS
                    SELECT date_add('month', step, DATE '2024-01-01') month, '%1$s' "%1$s",
                        RS_MakeRaster(RS_MakeEmptyRaster(1, 'D', 3, 3, 10, 50, 0.1, -0.1, 0, 0, 4326), 'D', transform(sequence(1, 9), value -> value + 100e0 * step)) rast
                    FROM UNNEST(sequence(0, 2)) steps (step)
                    """.formatted(MARKUP));
            browser.open(map.uri());

            browser.click("#tables [title='raster.%s.months']".formatted(sql.schema()));
            browser.await(DRAWN);
            assertThat(browser.text("#status")).startsWith("3 rows on the map");
            assertThat(browser.text("#results")).contains("2024-03-01", MARKUP);
            assertThat(browser.text(".layer output")).isEqualTo("2024-01-01");

            String scale = browser.text(".leaflet-control-scale");
            browser.click(".leaflet-control-zoom-in");
            browser.await("document.querySelector('.leaflet-control-scale').innerText !== '%s' && %s".formatted(scale, DRAWN));
            assertThat(browser.text("#notice")).isEmpty();

            browser.click("#map");
            assertThat(browser.text(".inspection td")).isEqualTo("5");
            assertThat(browser.evaluate("[...document.querySelectorAll('.inspection circle')].map(point => point.textContent).join()").asText())
                    .isEqualTo("2024-01-01: 5,2024-02-01: 105,2024-03-01: 205");

            browser.press("[aria-label=Time]", Browser.RIGHT);
            browser.press("#map", Browser.ENTER);
            browser.await("document.querySelector('.inspection td')?.innerText === '105'");
            assertThat(browser.evaluate("document.querySelector('[aria-label=\"XYZ address\"]').value").asText()).contains("/{z}/{x}/{y}.png?", "time=2024-02-01");

            browser.replaceText("#sql", "SELECT RS_Envelope(rast) box, RS_SummaryStats(rast, 'mean', 1) mean FROM months ORDER BY mean DESC;" + Browser.CONTROL + Browser.ENTER);
            browser.await("document.querySelector('.layer').ariaLabel === 'box' && " + DRAWN);
            assertThat(browser.text("#results tbody").split("\\s+")).containsExactly("205", "105", "5");
            assertThat(browser.text(".legend").split("\\s+")).containsExactly("5", "105", "205");

            browser.replaceText("#sql",
                    "SELECT month, variable, RS_MapAlgebra(rast, 'D', format('out = (1 + floor(rast[0] / 100)) * %%s;', factor)) scaled FROM months, (VALUES ('%s', 1e0), ('huge', 1e15)) t (variable, factor)"
                            .formatted(MARKUP) + Browser.CONTROL + Browser.ENTER);
            browser.await("document.querySelector('.layer').ariaLabel === 'scaled' && " + DRAWN);
            assertThat(browser.text(".legend").split("\\s+")).containsExactly("1", "2", "3");
            browser.press("[aria-label=Time]", Browser.RIGHT);
            browser.press("[aria-label=Variable]", Browser.RIGHT);
            browser.await("document.querySelector('.legend').innerText.includes('e+') && " + DRAWN);
            assertThat(browser.text(".legend").split("\\s+")).containsExactly("1e+15", "2e+15", "3e+15");
            assertThat(browser.evaluate("document.querySelector('[aria-label=Maximum]').value").asText()).isEqualTo("3e+15");
            assertThat(browser.text(".layer output")).isEqualTo("2024-02-01");

            browser.replaceText("#sql", "SELECT RS_SetSRID(rast, 0) FROM months" + Browser.CONTROL + Browser.ENTER);
            browser.await("document.querySelector('#notice').innerText.startsWith('This layer has no CRS')");

            browser.replaceText("#sql", "SELECT CAST('%s' AS integer)".formatted(MARKUP));
            browser.click("#run");
            assertThat(browser.text("#error:not(:empty)")).contains("Cannot cast", MARKUP);

            browser.replaceText("#sql", TestMapServer.ENDLESS);
            browser.click("#run");
            browser.click("#cancel");
            browser.await("document.querySelector('#status').innerText === 'Cancelled'");

            assertThat(browser.evaluate("document.querySelector('#injected')").isNull()).isTrue();
            assertThat(browser.scriptErrors()).isEmpty();
        }
    }
}
