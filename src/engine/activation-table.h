/* Every activation, one entry each. To add one, add an entry before softmax, which stays last.
 *
 *   ACTIVATION (ID, value, slope, exact value, fields of TsActivationInfo…)
 *
 * The value and the slope are what trains: expressions of the vector z, made of the functions of
 * kernels/functions.h. The slope may also use the value, a. The exact value is of the double z, by
 * the C library. The gradient check takes differences of that alone, so it tests the other two.
 *
 * A file that includes this one first defines ACTIVATION to pick out the parts that it needs. */

/* clang-format off */

ACTIVATION (SIGMOID, sigmoid (z), a * (1 - a), 1 / (1 + exp (-z)),
            .choice = { "sigmoid", N_ ("Sigmoid") }, .suits_output = TRUE,
            .formula = "1 / (1 + 'exp'(−u))",
            .c_code = "1.0f / (1.0f + expf (-z))", .onnx = { "Sigmoid" })

ACTIVATION (TANH, hyperbolic_tangent (z), 1 - a * a, tanh (z),
            .choice = { "tanh", N_ ("Tanh") },
            .formula = "'tanh' u",
            .c_code = "tanhf (z)", .onnx = { "Tanh" })

ACTIVATION (RELU, at_least (z, splat (0)), only_if (z > 0, splat (1)), z > 0 ? z : 0,
            .choice = { "relu", N_ ("ReLU") }, .has_kink = TRUE,
            .formula = "'max'(0, u)", .derivative = "1 'if' u > 0, 'else' 0",
            .c_code = "z > 0.0f ? z : 0.0f", .onnx = { "Relu" })

ACTIVATION (LEAKY_RELU, z * choose (z > 0, splat (1), splat (0.01F)),
            choose (z > 0, splat (1), splat (0.01F)), z > 0 ? z : z * 0.01F,
            .choice = { "leaky-relu", N_ ("Leaky ReLU") }, .has_kink = TRUE,
            .formula = "'max'(0.01 u, u)", .derivative = "1 'if' u > 0, 'else' 0.01",
            .c_code = "z > 0.0f ? z : z * 0.01F", .onnx = { "LeakyRelu", .alpha = 0.01F })

ACTIVATION (SILU, z * sigmoid (z), sigmoid (z) + a * (1 - sigmoid (z)), z / (1 + exp (-z)),
            .choice = { "silu", N_ ("SiLU") },
            .formula = "u / (1 + 'exp'(−u))", .derivative = "σ(u) (1 + u (1 − σ(u)))",
            .c_code = "z / (1.0f + expf (-z))", .onnx = { "Sigmoid", .times_z = TRUE })

ACTIVATION (SINE, sine (z), cosine (z), sin (z),
            .choice = { "sine", N_ ("Sine") },
            .formula = "'sin' u", .derivative = "'cos' u",
            .c_code = "sinf (z)", .onnx = { "Sin" })

ACTIVATION (LINEAR, z, splat (1), z,
            .choice = { "linear", N_ ("Linear") }, .suits_output = TRUE,
            .formula = "u",
            .c_code = "z")

ACTIVATION (STEP, only_if (z >= 0, splat (1)), splat (0), z >= 0,
            /* Translators: the threshold function, which jumps from 0 to 1 */
            .choice = { "step", N_ ("Step Function") }, .suits_output = TRUE,
            .formula = "1 'if' u ≥ 0, 'else' 0",
            .c_code = "z >= 0.0f ? 1.0f : 0.0f", .onnx = { "GreaterOrEqual", .compares = TRUE })

/* Softmax needs the whole layer, so here each unit passes on its z, for the code of the outputs. */
ACTIVATION (SOFTMAX, z, splat (1), z,
            .choice = { "softmax", N_ ("Softmax") }, .suits_output = TRUE,
            .formula = "'exp'(u) / Σ_{n} 'exp'(u_{n})",
            .c_code = "z", .onnx = { "Softmax" })

#undef ACTIVATION
