# Written by tests/support/random_formulas.py 4
version: 2
resolution: 96x96
duration: 3
fps: 1
layers:
  - type: emitter
    count: 240
    life: forever
    size: 0.01
    intensity: 0.3
    offset: = bits * vec(0.8, 0.8, 0.5)
    let:
      k: "= index % 15"
      s: "= floor(index / 15)"
      x: "= (s - 7.25) * 0.375"
      y: "= (s * 7 % 16) * 0.125 - 0.6875"
      a: "= if(k == 0, asin(sin(radians(x)) / 2), 0) + if(k == 1, gauss(smoothstep(inversesqrt(0), (time > 0 and not y <= 0.5), step(3, x))), 0) + if(k == 2, (sinh(time) + y), 0) + if(k == 3, log2(noise(vec(0, y), time)), 0) + if(k == 4, asin(sin(floor(mix(time, x, 3))) / 2), 0) + if(k == 5, floor(radians(cross(vec(y, time, 1), vec(1, 2, 3)).z)), 0) + if(k == 6, ceil(x), 0) + if(k == 7, sinh((0.59 / (x - x))), 0) + if(k == 8, mix(clamp(gauss(0.84), (y % x), time), random(min(x, y)), dot(vec((y - 1.55), normalize(vec(2.97, y, 1)).y), vec(2, 3, 4))), 0) + if(k == 9, inversesqrt((asin(sin(time) / 2) < if(x > 0, x, time))), 0) + if(k == 10, noise(vec((curl(vec(x, y, x), x, 3).z + radians(x)), (x % clamp(x, x, x))), time), 0) + if(k == 11, sqrt((x - curl(vec(y, y, x), x, 3).z)), 0) + if(k == 12, exp(y), 0) + if(k == 13, ((x + (x < x)) / exp2((y % time))), 0) + if(k == 14, (degrees(x))^2, 0)"
      b: "= if(k == 0, (x / time), 0) + if(k == 1, smoothstep(cos(time), ((y / x) + smoothstep(time, time, 3)), tanh(curl(vec(x, y, x), x, 3).z)), 0) + if(k == 2, ((exp(y) > 1 or (x - x) != 2) > 0 and not normalize(vec(luma(hsv(1.53, 0.8, 1)), (1 - x), 1)).y <= 0.5), 0) + if(k == 3, sign(((y + x) * asin(sin(x) / 2))), 0) + if(k == 4, sinh(time), 0) + if(k == 5, ((cos(time) > 1 or x != 2) * (((x) ^ x) < rotate(vec(x, 1), x).x)), 0) + if(k == 6, (-mix(time, (x - y), luma(hsv(y, 0.8, 1)))), 0) + if(k == 7, (degrees(((x) ^ x)) > 0 and not (tanh(y) / x) <= 0.5), 0) + if(k == 8, (sign((x - x)) - (sign(y) / trunc(y))), 0) + if(k == 9, random(exp(tanh(0.74))), 0) + if(k == 10, log(y), 0) + if(k == 11, ceil(x), 0) + if(k == 12, (acos(cos(3) / 2) < (exp2(time) > 0 and not (y / time) <= 0.5)), 0) + if(k == 13, ((((x > 1 or time != 2)) ^ cosh(time)) / (step(x, 0) / degrees(time))), 0) + if(k == 14, sign(atan((x * y))), 0)"
      c: "= if(k == 0, round(fit((2 + y), -1, 2, exp(1.13), x)), 0) + if(k == 1, dot(vec((time >= x), x), vec(2, 3, 4)), 0) + if(k == 2, dot(vec(curl(vec(time, y, x), (x - x), 3).z, exp(sign(y))), vec(2, 3, 4)), 0) + if(k == 3, length(vec(sinh(sinh(time)), ((y < time) > 0 and not abs(x) <= 0.5))), 0) + if(k == 4, asin(sin(x) / 2), 0) + if(k == 5, max(y, (length(vec(time, x)) * x)), 0) + if(k == 6, (abs(acos(cos(time) / 2)) + (((y * y)) ^ time)), 0) + if(k == 7, round(exp2(asin(sin(x) / 2))), 0) + if(k == 8, log((x - normalize(vec(time, time, 1)).y)), 0) + if(k == 9, dot(vec(degrees(acos(cos(time) / 2)), y), vec(2, 3, 4)), 0) + if(k == 10, length(vec(time, rotate(vec(trunc(y), 1), x).x)), 0) + if(k == 11, degrees((-fract(0.47))), 0) + if(k == 12, inversesqrt(3.33), 0) + if(k == 13, log(sign(gauss(x))), 0) + if(k == 14, luma(hsv((acos(cos(x) / 2) / curl(vec(x, y, x), x, 3).z), 0.8, 1)), 0)"
      all: "= vec(a, b, c)"
      bits: "= fract(all * exp2(16 - floor(log2(abs(all)))) + u) - 0.5"
  - type: emitter
    count: 240
    life: forever
    size: 0.01
    intensity: 0.3
    offset: = bits * vec(0.8, 0.8, 0.5)
    let:
      k: "= index % 15"
      s: "= floor(index / 15)"
      x: "= (s - 7.25) * 0.375"
      y: "= (s * 7 % 16) * 0.125 - 0.6875"
      a: "= if(k == 0, ((curl(vec(time, y, x), x, 3).z + (y + x)) >= (tan(tanh(2.75)) - y)), 0) + if(k == 1, sign(normalize(vec((x * 2), mix(x, x, time), 1)).y), 0) + if(k == 2, ((acos(cos((x / time)) / 2)) ^ sign(sin(x))), 0) + if(k == 3, ((step(y, time) < radians(x)) + max(clamp(y, x, x), y)), 0) + if(k == 4, min(x, tanh((x)^2)), 0) + if(k == 5, mix(round(step(time, x)), luma(hsv(abs(3.91), 0.8, 1)), acos(cos(tanh(x)) / 2)), 0) + if(k == 6, (((x - 2.26) * (x + time)) < step(length(vec(x, y)), atan(time))), 0) + if(k == 7, tanh((smoothstep(0, y, x) >= 2)), 0) + if(k == 8, round(cosh(0.94)), 0) + if(k == 9, ((atan(y, 2.35)) ^ x), 0) + if(k == 10, (sqrt(x))^2, 0) + if(k == 11, ((y - floor(x)) / exp(gauss(x))), 0) + if(k == 12, (time / atan(x)), 0) + if(k == 13, smoothstep(random(trunc(time)), time, x), 0) + if(k == 14, log(y), 0)"
      b: "= if(k == 0, ((y / (x - time)) % (3.11 > 1 or max(y, time) != 2)), 0) + if(k == 1, ((step(x, y) + cross(vec(2, x, 1), vec(1, 2, 3)).z) > 0 and not (radians(y) / (x < time)) <= 0.5), 0) + if(k == 2, (time + gauss(atan(x, 3.69))), 0) + if(k == 3, step(exp2(cos(y)), tan(tanh(time))), 0) + if(k == 4, acos(cos(sin(min(x, x))) / 2), 0) + if(k == 5, (floor(tan(tanh(x))) * dot(vec(x, atan(time, 1.52)), vec(2, 3, 4))), 0) + if(k == 6, dot(vec((ceil(x) / time), min(noise(vec(x, y), time), (2.18 - 2))), vec(2, 3, 4)), 0) + if(k == 7, cos(tanh(x)), 0) + if(k == 8, atan(curl(vec(3.67, y, x), 1, 3).z), 0) + if(k == 9, atan(log(cross(vec(1, x, 1), vec(1, 2, 3)).z), (ceil(x) + (x > 1 or x != 2))), 0) + if(k == 10, atan(exp2(time), fract(degrees(x))), 0) + if(k == 11, min(if(atan(time) > 0, floor(y), cos(x)), fract(sign(time))), 0) + if(k == 12, trunc(sinh(trunc(x))), 0) + if(k == 13, log2(ceil(mix(x, 2, y))), 0) + if(k == 14, log(floor(y)), 0)"
      c: "= if(k == 0, sign(curl(vec(clamp(x, x, time), y, x), curl(vec(time, y, x), time, 3).z, 3).z), 0) + if(k == 1, cross(vec(sinh((x)^2), gauss(asin(sin(x) / 2)), 1), vec(1, 2, 3)).z, 0) + if(k == 2, if(((x / x) > 1 or (x + time) != 2) > 0, time, fract(ceil(x))), 0) + if(k == 3, (atan(degrees(y), (x % 0)) / log2(x)), 0) + if(k == 4, cross(vec(y, x, 1), vec(1, 2, 3)).z, 0) + if(k == 5, log2(trunc((x)^2)), 0) + if(k == 6, ceil(step(cosh(y), x)), 0) + if(k == 7, fit(tanh(x), -1, 2, log2(log2(1.41)), y), 0) + if(k == 8, cross(vec(gauss(sin(x)), y, 1), vec(1, 2, 3)).z, 0) + if(k == 9, sin(cos(rotate(vec(x, 1), y).x)), 0) + if(k == 10, clamp((fract(y) * (3.42 * time)), inversesqrt(x), sin(mix(x, y, y))), 0) + if(k == 11, normalize(vec(x, log2(inversesqrt(time)), 1)).y, 0) + if(k == 12, exp2(x), 0) + if(k == 13, ((atan(y) + asin(sin(time) / 2)) - asin(sin((x)^2) / 2)), 0) + if(k == 14, (trunc((x < x)) * noise(vec(y, x), time)), 0)"
      all: "= vec(a, b, c)"
      bits: "= fract(all * exp2(16 - floor(log2(abs(all)))) + u) - 0.5"
  - type: emitter
    count: 240
    life: forever
    size: 0.01
    intensity: 0.3
    offset: = bits * vec(0.8, 0.8, 0.5)
    let:
      k: "= index % 15"
      s: "= floor(index / 15)"
      x: "= (s - 7.25) * 0.375"
      y: "= (s * 7 % 16) * 0.125 - 0.6875"
      a: "= if(k == 0, (x / (if(3 > 0, x, x) + min(x, 0.71))), 0) + if(k == 1, sin(clamp(cross(vec(y, x, 1), vec(1, 2, 3)).z, rotate(vec(x, 1), time).x, normalize(vec(x, x, 1)).y)), 0) + if(k == 2, exp2(luma(hsv(luma(hsv(time, 0.8, 1)), 0.8, 1))), 0) + if(k == 3, noise(vec((cosh(x) - (1.09 * time)), ((time + y) / x)), time), 0) + if(k == 4, (if((x + y) > 0, noise(vec(x, time), time), time) < (acos(cos(y) / 2) < radians(x))), 0) + if(k == 5, (0.68 + (sign(y) + sin(3))), 0) + if(k == 6, (1.54 + floor(time)), 0) + if(k == 7, (rotate(vec(tan(tanh(x)), 1), (time * x)).x / cos(atan(x, time))), 0) + if(k == 8, rotate(vec(x, 1), time).x, 0) + if(k == 9, mix(y, (-(-time)), (random(y) / (2 > 0 and not x <= 0.5))), 0) + if(k == 10, acos(cos(y) / 2), 0) + if(k == 11, (y % (time + y)), 0) + if(k == 12, sinh(round(y)), 0) + if(k == 13, ((asin(sin(1) / 2) / time) > 0 and not sinh((x * y)) <= 0.5), 0) + if(k == 14, rotate(vec(rotate(vec((time % 0), 1), fit(x, -1, 2, x, time)).x, 1), (noise(vec(y, y), time) - sin(x))).x, 0)"
      b: "= if(k == 0, (x * x), 0) + if(k == 1, tan(tanh(step(log(1), exp2(y)))), 0) + if(k == 2, log(acos(cos((1 / x)) / 2)), 0) + if(k == 3, (x - (tan(tanh(y)))^2), 0) + if(k == 4, (sin(x) - dot(vec(smoothstep(y, y, time), tan(tanh(2))), vec(2, 3, 4))), 0) + if(k == 5, tanh(exp((x - time))), 0) + if(k == 6, (clamp(tan(tanh(y)), 0.31, asin(sin(y) / 2)) / curl(vec(x, y, x), time, 3).z), 0) + if(k == 7, ceil((cos(x) - length(vec(y, x)))), 0) + if(k == 8, sign(acos(cos(noise(vec(2.48, time), time)) / 2)), 0) + if(k == 9, min(cross(vec(0.43, (x - x), 1), vec(1, 2, 3)).z, time), 0) + if(k == 10, (random(1.93) * (x * (y + x))), 0) + if(k == 11, cosh(acos(cos(luma(hsv(x, 0.8, 1))) / 2)), 0) + if(k == 12, step(x, acos(cos(exp2(x)) / 2)), 0) + if(k == 13, inversesqrt(noise(vec(sign(x), fit(x, -1, 2, 2, y)), time)), 0) + if(k == 14, (((time) ^ step(2, x)) + (-fract(x))), 0)"
      c: "= if(k == 0, sinh(acos(cos(fit(time, -1, 2, time, time)) / 2)), 0) + if(k == 1, mix(cosh(min(x, 2.73)), exp2(y), y), 0) + if(k == 2, radians(((y < y) * floor(time))), 0) + if(k == 3, sinh(acos(cos(floor(time)) / 2)), 0) + if(k == 4, (acos(cos((-time)) / 2) >= inversesqrt(x)), 0) + if(k == 5, asin(sin(atan(2)) / 2), 0) + if(k == 6, curl(vec(normalize(vec(abs(x), 0.57, 1)).y, y, x), 0.58, 3).z, 0) + if(k == 7, (((x >= y) >= ((x) ^ x)) / 0), 0) + if(k == 8, ((luma(hsv(x, 0.8, 1)) - y) * exp(x)), 0) + if(k == 9, (((x + time))^2 + x), 0) + if(k == 10, (normalize(vec((x * time), (x < x), 1)).y > 1 or random(degrees(x)) != 2), 0) + if(k == 11, acos(cos(((x / 3) / rotate(vec(time, 1), y).x)) / 2), 0) + if(k == 12, luma(hsv(ceil(asin(sin(y) / 2)), 0.8, 1)), 0) + if(k == 13, asin(sin(sin(sin(x))) / 2), 0) + if(k == 14, cross(vec(max(log2(x), (time - y)), atan(3.33), 1), vec(1, 2, 3)).z, 0)"
      all: "= vec(a, b, c)"
      bits: "= fract(all * exp2(16 - floor(log2(abs(all)))) + u) - 0.5"
  - type: emitter
    count: 240
    life: forever
    size: 0.01
    intensity: 0.3
    offset: = bits * vec(0.8, 0.8, 0.5)
    let:
      k: "= index % 15"
      s: "= floor(index / 15)"
      x: "= (s - 7.25) * 0.375"
      y: "= (s * 7 % 16) * 0.125 - 0.6875"
      a: "= if(k == 0, floor((random(time) < sign(x))), 0) + if(k == 1, (y > 1 or x != 2), 0) + if(k == 2, fract(asin(sin(degrees(y)) / 2)), 0) + if(k == 3, (x % asin(sin(atan(x, 1)) / 2)), 0) + if(k == 4, ((smoothstep(fract(time), x, radians(x))) ^ sinh(sqrt(x))), 0) + if(k == 5, (x - (cosh(x) > 1 or asin(sin(x) / 2) != 2)), 0) + if(k == 6, floor(length(vec(exp2(y), y))), 0) + if(k == 7, rotate(vec(cos(sqrt(x)), 1), round(exp2(y))).x, 0) + if(k == 8, clamp(cos(trunc(x)), (abs(y) < y), abs(min(x, 0.9))), 0) + if(k == 9, mix(clamp(cosh(x), fract(x), (x + x)), inversesqrt(sign(time)), x), 0) + if(k == 10, ((-x) - (round(y))^2), 0) + if(k == 11, abs(time), 0) + if(k == 12, sqrt(((x + time) < (y + y))), 0) + if(k == 13, luma(hsv(if(sin(y) > 0, sinh(x), max(x, y)), 0.8, 1)), 0) + if(k == 14, curl(vec(log2(radians(1.84)), y, x), (abs(y) - trunc(y)), 3).z, 0)"
      b: "= if(k == 0, log2((((x + x)) ^ cosh(y))), 0) + if(k == 1, gauss(inversesqrt((0.15 / x))), 0) + if(k == 2, (x - acos(cos(radians(x)) / 2)), 0) + if(k == 3, if(gauss(y) > 0, gauss(dot(vec(x, time), vec(2, 3, 4))), exp(atan(x, time))), 0) + if(k == 4, max(floor((time > 0 and not y <= 0.5)), atan((y - time))), 0) + if(k == 5, trunc(x), 0) + if(k == 6, (degrees(x) - exp(x)), 0) + if(k == 7, sinh(tan(tanh(step(x, y)))), 0) + if(k == 8, length(vec(3.55, cos(cos(y)))), 0) + if(k == 9, cosh((cos(x))^2), 0) + if(k == 10, max(normalize(vec(x, clamp(y, y, x), 1)).y, (fract(x) - (x + x))), 0) + if(k == 11, mix(acos(cos((time < time)) / 2), cos((x / 2)), exp2(gauss(y))), 0) + if(k == 12, sign(normalize(vec(3.13, dot(vec(x, x), vec(2, 3, 4)), 1)).y), 0) + if(k == 13, sin(luma(hsv(y, 0.8, 1))), 0) + if(k == 14, sin((y >= step(time, x))), 0)"
      c: "= if(k == 0, (if(random(time) > 0, rotate(vec(x, 1), y).x, cross(vec(x, x, 1), vec(1, 2, 3)).z) - mix(x, x, x)), 0) + if(k == 1, ((time * y) + sin((time * time))), 0) + if(k == 2, fract(y), 0) + if(k == 3, (((x + time) / sinh(time)) / (acos(cos(x) / 2) + x)), 0) + if(k == 4, asin(sin(cos(sin(time))) / 2), 0) + if(k == 5, gauss(min(asin(sin(x) / 2), (y * time))), 0) + if(k == 6, rotate(vec(sinh((y + y)), 1), step(x, 1.15)).x, 0) + if(k == 7, radians(log2(mix(y, x, time))), 0) + if(k == 8, ((sin(cross(vec(x, x, 1), vec(1, 2, 3)).z)) ^ (mix(x, time, time) - (time * y))), 0) + if(k == 9, mix(atan(atan(x, x), (time / y)), fit(inversesqrt(x), -1, 2, step(y, time), abs(x)), cos(exp2(x))), 0) + if(k == 10, (min((y + x), 1.11) > 1 or cross(vec(ceil(x), (x / 3), 1), vec(1, 2, 3)).z != 2), 0) + if(k == 11, (min(time, radians(x)) >= y), 0) + if(k == 12, dot(vec(round((x > 1 or x != 2)), x), vec(2, 3, 4)), 0) + if(k == 13, sqrt(fract(2.67)), 0) + if(k == 14, noise(vec(cross(vec(x, fract(y), 1), vec(1, 2, 3)).z, inversesqrt(time)), time), 0)"
      all: "= vec(a, b, c)"
      bits: "= fract(all * exp2(16 - floor(log2(abs(all)))) + u) - 0.5"
