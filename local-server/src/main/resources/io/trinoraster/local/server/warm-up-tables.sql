-- A statement that waits in a queue must not hold up the start for ever
SET SESSION query_max_run_time = '2m';

-- 1,024 tiles of a generated landscape, each loaded from a GeoTIFF. No two are alike, or Parquet would store them as a dictionary
CREATE TABLE images AS
SELECT format('image-%s-%s', scene, number) name, RS_FromGeoTiff(RS_AsGeoTiff(RS_SetSRID(tile, 32630 + scene % 2))) rast
FROM UNNEST(sequence(1, 64)) scenes(scene)
CROSS JOIN UNNEST(RS_Tile(
    RS_MapAlgebra(
        RS_MakeEmptyRaster(1, 'US', 256, 256, 600000, 4000000, 40, -40, 0, 0, 32630),
        'US',
        'relief = ' || CAST(scene AS varchar) || ' + 900 * sin(x() / 9 + y() / 13); noise = (x() * x() * 31 + y() * y() * 17 + x() * y()) % 211; out[0] = 2000 + relief + noise; out[1] = 3000 - relief + noise; out[2] = 1000 + noise;',
        NULL,
        3),
    64,
    64)) WITH ORDINALITY tiles(tile, number);

CREATE TABLE places (id bigint, centre geometry(32630), outline geometry(32630));

INSERT INTO places
SELECT id, ST_SetSRID(centre, 32630), ST_SetSRID(ST_Buffer(centre, 80 + id % 400), 32630)
FROM (SELECT id, ST_Point(600000 + id * 7919 % 10240, 4000000 - id * 6151 % 10240) centre FROM UNNEST(sequence(1, 400)) ids(id));
